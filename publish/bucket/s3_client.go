package bucket

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/middleware"
)

const defaultRegion = "us-east-1"

func openS3(ctx context.Context, l Location, getenv func(string) string, patience time.Duration) (Bucket, error) {
	env := func(name string) string { return strings.TrimSpace(getenv(name)) }
	options := s3.Options{
		Region:     cmp.Or(l.Region, env("AWS_REGION")),
		HTTPClient: newHTTPClient(patience),
		APIOptions: []func(*middleware.Stack) error{unsignAcceptEncoding},
		// Swap has to look again between attempts, so retrying is ours.
		Retryer: aws.NopRetryer{},
		// Several stores refuse the checksum headers that the SDK adds by default.
		RequestChecksumCalculation: aws.RequestChecksumCalculationWhenRequired,
		ResponseChecksumValidation: aws.ResponseChecksumValidationWhenRequired,
	}
	if l.Endpoint != "" {
		options.BaseEndpoint, options.UsePathStyle = &l.Endpoint, true
	}
	keys := aws.Credentials{
		AccessKeyID: env("AWS_ACCESS_KEY_ID"), SecretAccessKey: env("AWS_SECRET_ACCESS_KEY"),
		SessionToken: env("AWS_SESSION_TOKEN"),
	}
	switch {
	case l.DefaultCredentials:
		loaded, err := config.LoadDefaultConfig(ctx)
		if err != nil {
			return nil, &Error{BadKeys, err, "check AWS_PROFILE and the files in ~/.aws"}
		}
		options.Region = cmp.Or(options.Region, loaded.Region)
		options.Credentials = explainedCredentials{loaded.Credentials}
	case !keys.HasKeys():
		return nil, &Error{BadKeys, errors.New("there are no keys for " + l.String()),
			"set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or add credentials=default to the address to use a profile or a role"}
	default:
		options.Credentials = aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return keys, nil
		})
	}
	options.Region = cmp.Or(options.Region, defaultRegion)

	uploader, err := newUploader(ctx, l.Name, options)
	if err != nil {
		return nil, &Error{Other, err, "check the bucket's name, region and endpoint"}
	}
	b := &s3Bucket{location: l, client: s3.New(options), uploader: uploader, redact: redactor(keys)}
	if l.Prefix != "" {
		b.prefix = l.Prefix + "/"
	}
	return b, nil
}

// unsignAcceptEncoding keeps the SDK from adding, and so signing, a header that Google Cloud Storage rewrites.
func unsignAcceptEncoding(stack *middleware.Stack) error {
	_, _ = stack.Finalize.Remove("DisableAcceptEncodingGzip") // An operation without it needs nothing.
	return nil
}

// explainedCredentials keeps a failed search for keys from being taken for a fault of the store.
type explainedCredentials struct{ chain aws.CredentialsProvider }

func (c explainedCredentials) Retrieve(ctx context.Context) (aws.Credentials, error) {
	keys, err := c.chain.Retrieve(ctx)
	if err != nil {
		return keys, &Error{BadKeys, errors.New("no AWS profile or role gave any keys"),
			"sign in to the profile again, attach a role, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"}
	}
	return keys, nil
}

// redactor removes the keys from what a store says, since some repeat the request.
func redactor(keys aws.Credentials) func(string) string {
	var pairs []string
	for _, secret := range []string{keys.SessionToken, keys.SecretAccessKey, keys.AccessKeyID} {
		if secret != "" {
			pairs = append(pairs, secret, "[hidden]")
		}
	}
	return strings.NewReplacer(pairs...).Replace
}
