package bucket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

type s3Bucket struct {
	location Location
	prefix   string
	client   *s3.Client
	uploader *uploader
	redact   func(string) string
	swapping sync.Mutex
}

func (b *s3Bucket) String() string { return b.location.String() }

// with runs an action on a key until it works or fails for good, and explains its failure.
func (b *s3Bucket) with(ctx context.Context, action, key string, attempt func(context.Context) error) error {
	if err := checkKey(key); err != nil {
		return err
	}
	return describe(action, key, b, b.retry(ctx, attempt))
}

func (b *s3Bucket) Get(ctx context.Context, key string) (object Object, err error) {
	err = b.with(ctx, "read", key, func(ctx context.Context) error {
		object, err = b.get(ctx, key)
		return err
	})
	return object, err
}

func (b *s3Bucket) get(ctx context.Context, key string) (Object, error) {
	out, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.location.Name, Key: new(b.prefix + key)})
	if answerOf(err).missingKey() {
		return Object{}, ErrNotFound
	} else if err != nil {
		return Object{}, err
	}
	defer func() { _ = out.Body.Close() }()
	body, err := io.ReadAll(out.Body)
	if err != nil {
		return Object{}, err
	}
	version := versionOf(out.ETag)
	if version == "" {
		cause := errors.New("the answer has no ETag")
		return Object{}, &Error{Other, cause, "check that the endpoint is the store's S3 address"}
	}
	date, _ := middleware.GetServerTime(out.ResultMetadata)
	return Object{Body: body, Version: version, Date: date}, nil
}

func versionOf(etag *string) string {
	return strings.Trim(strings.TrimPrefix(aws.ToString(etag), "W/"), `"`)
}

func (b *s3Bucket) Put(ctx context.Context, key string, body []byte, meta Meta) error {
	if len(body) > largestPut {
		return b.Upload(ctx, key, bytes.NewReader(body), meta)
	}
	return b.with(ctx, "write", key, func(ctx context.Context) error {
		return b.put(ctx, key, body, meta, unconditional, "")
	})
}

func (b *s3Bucket) List(ctx context.Context, prefix string) ([]string, error) {
	objects, err := b.Inventory(ctx, prefix)
	return keysOf(objects), err
}

func (b *s3Bucket) Inventory(ctx context.Context, prefix string) ([]Info, error) {
	var objects []Info
	input := &s3.ListObjectsV2Input{Bucket: &b.location.Name, Prefix: new(b.prefix + prefix)}
	for {
		var page *s3.ListObjectsV2Output
		err := b.retry(ctx, func(ctx context.Context) (err error) {
			page, err = b.client.ListObjectsV2(ctx, input)
			return err
		})
		if err != nil {
			return nil, describe("list", prefix, b, err)
		}
		for _, object := range page.Contents {
			// Consoles make empty objects that stand for folders.
			if key := aws.ToString(object.Key); !strings.HasSuffix(key, "/") {
				objects = append(objects, Info{
					Key: strings.TrimPrefix(key, b.prefix), Size: aws.ToInt64(object.Size),
					Modified: aws.ToTime(object.LastModified), Stamp: versionOf(object.ETag),
				})
			}
		}
		if !aws.ToBool(page.IsTruncated) {
			slices.SortFunc(objects, byKey)
			return objects, nil
		}
		next := aws.ToString(page.NextContinuationToken)
		if next == "" || next == aws.ToString(input.ContinuationToken) {
			return nil, describe("list", prefix, b, &Error{Other,
				errors.New("the store cut the list short and gave no way to go on"),
				"use a store that supports ListObjectsV2"})
		}
		input.ContinuationToken = page.NextContinuationToken
	}
}

// Delete takes one key a request, because DeleteObjects needs a checksum that several stores refuse.
func (b *s3Bucket) Delete(ctx context.Context, key string) error {
	return b.with(ctx, "delete", key, func(ctx context.Context) error {
		_, err := b.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.location.Name, Key: new(b.prefix + key)})
		if answerOf(err).missingKey() {
			return nil
		}
		return err
	})
}
