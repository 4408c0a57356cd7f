package bucket

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/encoding/httpbinding"
)

const (
	maxErrorBytes = 64 << 10
	defaultType   = "application/octet-stream"
)

// uploader sends PUTs with the SDK's signer but not its client. The client rebuilds its whole
// middleware stack for each call, and a first publish makes thousands of these.
type uploader struct {
	bucketURL, region string
	keys              aws.CredentialsProvider
	signer            *v4.Signer
	client            s3.HTTPClient
}

func newUploader(ctx context.Context, name string, options s3.Options) (*uploader, error) {
	endpoint, err := s3.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, s3.EndpointParameters{
		Bucket: &name, Region: &options.Region, Endpoint: options.BaseEndpoint, ForcePathStyle: &options.UsePathStyle,
	})
	if err != nil {
		return nil, err
	}
	return &uploader{
		bucketURL: strings.TrimSuffix(endpoint.URI.String(), "/") + "/", region: options.Region,
		keys: options.Credentials, client: options.HTTPClient,
		// S3, unlike other services, signs a path that is escaped only once.
		signer: v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = true }),
	}, nil
}

func (b *s3Bucket) put(ctx context.Context, key string, body []byte, meta Meta, form condition, version string) error {
	header := http.Header{"Content-Type": {defaultType}}
	if meta.ContentType != "" {
		header.Set("Content-Type", meta.ContentType)
	}
	if meta.CacheControl != "" {
		header.Set("Cache-Control", meta.CacheControl)
	}
	form.apply(header, version)
	return b.uploader.send(ctx, b.prefix+key, header, body)
}

func (u *uploader) send(ctx context.Context, key string, header http.Header, body []byte) error {
	request, err := u.sign(ctx, key, header, body)
	if err != nil {
		return err
	}
	response, err := u.client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode < http.StatusMultipleChoices {
		// Many web servers answer 200 to anything.
		if response.Header.Get("Etag") == "" {
			return errors.New("the answer has no ETag")
		}
		return nil
	}
	var document struct{ Code, Message string }
	_ = xml.NewDecoder(io.LimitReader(response.Body, maxErrorBytes)).Decode(&document) // The status alone will do.
	return answer{status: response.StatusCode, code: document.Code, message: document.Message, header: response.Header}
}

func (u *uploader) sign(ctx context.Context, key string, header http.Header, body []byte) (*http.Request, error) {
	keys, err := u.keys.Retrieve(ctx)
	if err != nil {
		return nil, err
	}
	address := u.bucketURL + httpbinding.EscapePath(key, false)
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	checksum := make(chan string, 1)
	go func() { checksum <- contentMD5(body) }() // Each of the two takes a while over llms-full.txt.
	hash := sha256.Sum256(body)
	payload := hex.EncodeToString(hash[:])
	header.Set("Content-Md5", <-checksum)
	header.Set("X-Amz-Content-Sha256", payload)
	request.Header = header
	return request, u.signer.SignHTTP(ctx, keys, request, payload, "s3", u.region, time.Now())
}

func contentMD5(body []byte) string {
	checksum := md5.Sum(body)
	return base64.StdEncoding.EncodeToString(checksum[:])
}
