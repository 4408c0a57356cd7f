package bucket

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

const (
	// The pauses add up to more than the second that R2 wants between two writes of a key.
	maxAttempts  = 6
	firstPause   = 100 * time.Millisecond
	longestPause = 10 * time.Second
)

// retry repeats an attempt while its failure may pass, and explains the last one.
func (b *s3Bucket) retry(ctx context.Context, attempt func(context.Context) error) error {
	for made := 1; ; made++ {
		err := attempt(ctx)
		if err == nil || errors.Is(err, ErrNotFound) || errors.Is(err, ErrConflict) {
			return err
		}
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
		failure, attempts := b.explain(err)
		if made >= attempts {
			return failure
		}
		pause := firstPause << (made - 1)
		select {
		case <-time.After(min(max(pause+rand.N(pause/2), answerOf(err).retryAfter()), longestPause)):
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", ctx.Err(), failure)
		}
	}
}

// explain names a failure's cause, and says how many attempts it deserves.
func (b *s3Bucket) explain(err error) (failure *Error, attempts int) {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure, 1
	}
	said := answerOf(err)
	if said.status < http.StatusMultipleChoices {
		return b.explainNetwork(err)
	}
	text := said.Error()
	if said.message != "" && said.message != said.code {
		text += fmt.Sprintf(" (%.200s)", strings.Join(strings.Fields(b.redact(said.message)), " "))
	}
	cause, fix := said.diagnose()
	failure = &Error{cause, errors.New(text), fix}
	if cause == Busy {
		return failure, maxAttempts
	}
	return failure, 1
}

func (b *s3Bucket) explainNetwork(err error) (failure *Error, attempts int) {
	request, sent := errors.AsType[*url.Error](err)
	network, broke := errors.AsType[net.Error](err)
	switch {
	case sent:
		err = request.Err
	case broke:
		err = network
	case !errors.Is(err, io.ErrUnexpectedEOF):
		return &Error{Other, errors.New(b.redact(err.Error())), "check that the endpoint is the store's S3 address"}, 1
	}
	failure = &Error{
		Unreachable, fmt.Errorf("no answer from the store: %w", err),
		"check the endpoint, the network and that the store is running",
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		failure.Fix = "check the endpoint, or name your own certificate authority's file in SSL_CERT_FILE"
		return failure, 1
	}
	// A connection that broke is worth another try; one that was never made seldom is.
	if operation, ok := errors.AsType[*net.OpError](err); ok && operation.Op == "dial" || broke && network.Timeout() ||
		errors.Is(err, http.ErrSchemeMismatch) {
		return failure, 2
	}
	return failure, maxAttempts
}

// answer is what a store said. Its status is zero when it said nothing.
type answer struct {
	status        int
	code, message string
	header        http.Header
}

func (a answer) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the store answered %d %s", a.status, a.code))
}

func answerOf(err error) answer {
	said, _ := errors.AsType[answer](err)
	response, ok := errors.AsType[*smithyhttp.ResponseError](err)
	if ok && response.Response != nil && response.Response.Response != nil {
		said.status = response.Response.StatusCode
		said.header = response.Response.Header
	}
	if api, ok := errors.AsType[smithy.APIError](err); ok {
		said.code, said.message = api.ErrorCode(), api.ErrorMessage()
	}
	return said
}

// missingKey needs the code: any web server answers 404, and it must not pass for an empty bucket.
func (a answer) missingKey() bool { return a.code == "NoSuchKey" }

func (a answer) refusesCondition() bool {
	return a.status == http.StatusPreconditionFailed || a.status == http.StatusNotImplemented || a.missingKey() ||
		a.status == http.StatusBadRequest && a.code != "RequestTimeout"
}

func (a answer) retryAfter() time.Duration {
	seconds, _ := strconv.Atoi(a.header.Get("Retry-After"))
	return time.Duration(seconds) * time.Second
}

func (a answer) diagnose() (cause Cause, fix string) {
	const checkKeys = "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and that AWS_SESSION_TOKEN is unset or current"
	switch a.code {
	case "InvalidAccessKeyId", "XAdminUserNotFound", "SignatureDoesNotMatch",
		"InvalidToken", "ExpiredToken", "TokenRefreshRequired", "InvalidSecurity":
		return BadKeys, checkKeys
	case "NoSuchBucket", "InvalidBucketName":
		return NoBucket, "create the bucket, or correct its name after s3://"
	case "AuthorizationHeaderMalformed", "PermanentRedirect", "IllegalLocationConstraintException",
		"InvalidRegion", "InvalidRegionName":
		return WrongRegion, a.regionFix()
	case "RequestTimeTooSkewed", "RequestExpired":
		return ClockSkew, "set this machine's clock right"
	case "QuotaExceeded", "XMinioStorageFull":
		return DiskFull, "raise the bucket's quota, or run `imprint prune`"
	case "RequestTimeout", "ConditionalRequestConflict", "OperationAborted", "BadDigest":
		return Busy, "try again in a minute"
	}
	switch status := a.status; {
	case status == http.StatusUnauthorized:
		return BadKeys, checkKeys
	case status == http.StatusForbidden:
		return Denied, "allow these keys s3:GetObject, s3:PutObject, s3:DeleteObject and s3:AbortMultipartUpload on the objects, " +
			"and s3:ListBucket on the bucket: without it a missing object is refused too"
	case status == http.StatusMovedPermanently, status == http.StatusTemporaryRedirect:
		return WrongRegion, a.regionFix()
	case status == http.StatusNotFound:
		return NoBucket, "check the bucket's name, and that the endpoint is the store's S3 address"
	case status == http.StatusInsufficientStorage:
		return DiskFull, "free some space in the store, or run `imprint prune`"
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout,
		status >= 500 && status != http.StatusNotImplemented:
		return Busy, "try again in a minute, and look at the provider's status page"
	}
	return Other, "check the endpoint and the bucket's settings"
}

func (a answer) regionFix() string {
	if region := a.header.Get("X-Amz-Bucket-Region"); namePattern.MatchString(region) {
		return "put region=" + region + " in the bucket's address"
	}
	return "put the bucket's own region in its address, as region=NAME (auto for R2)"
}
