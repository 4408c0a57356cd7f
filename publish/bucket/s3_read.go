package bucket

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

func (b *s3Bucket) Stat(ctx context.Context, key string) (info Info, err error) {
	err = b.with(ctx, "read", key, func(ctx context.Context) error {
		out, err := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &b.location.Name, Key: new(b.prefix + key)})
		if answerOf(err).status == http.StatusNotFound { // An answer to HEAD has no code.
			return ErrNotFound
		} else if err != nil {
			return err
		}
		info = Info{
			Key: key, Size: aws.ToInt64(out.ContentLength), Modified: aws.ToTime(out.LastModified),
			Stamp: versionOf(out.ETag),
		}
		return nil
	})
	return info, err
}

func (b *s3Bucket) Read(ctx context.Context, key string, offset int64) (stream Stream, err error) {
	err = b.with(ctx, "read", key, func(ctx context.Context) error {
		stream, err = b.open(ctx, key, offset)
		return err
	})
	if err != nil {
		return Stream{}, err
	}
	return Stream{&resumingBody{ctx: ctx, bucket: b, stream: stream, offset: offset}, stream.Info}, nil
}

func (b *s3Bucket) open(ctx context.Context, key string, offset int64) (Stream, error) {
	input := &s3.GetObjectInput{Bucket: &b.location.Name, Key: new(b.prefix + key)}
	if offset > 0 {
		input.Range = new(fmt.Sprintf("bytes=%d-", offset))
	}
	out, err := b.client.GetObject(ctx, input)
	if answerOf(err).missingKey() {
		return Stream{}, ErrNotFound
	} else if err != nil {
		return Stream{}, err
	}
	if out.ContentLength == nil || offset > 0 && out.ContentRange == nil {
		_ = out.Body.Close()
		return Stream{}, &Error{Other, errors.New("the answer has no length, or not the range that was asked for"),
			"use the store's own endpoint, with no proxy in front of it"}
	}
	info := Info{
		Key: key, Size: offset + *out.ContentLength, Modified: aws.ToTime(out.LastModified),
		Stamp: versionOf(out.ETag),
	}
	return Stream{out.Body, info}, nil
}

// resumingBody goes on from where a connection broke. Stores hang up on a reader that is slow.
type resumingBody struct {
	ctx    context.Context
	bucket *s3Bucket
	stream Stream
	offset int64
	broken bool
}

func (r *resumingBody) Read(p []byte) (n int, err error) {
	if r.offset >= r.stream.Size {
		return 0, io.EOF
	}
	err = r.bucket.with(r.ctx, "read", r.stream.Key, func(ctx context.Context) error {
		if r.broken {
			if err := r.reopen(ctx); err != nil {
				return err
			}
		}
		n, err = r.stream.Read(p)
		r.offset += int64(n)
		r.broken = err != nil
		if n > 0 {
			return nil
		}
		return err
	})
	return n, err
}

func (r *resumingBody) reopen(ctx context.Context) error {
	next, err := r.bucket.open(ctx, r.stream.Key, r.offset)
	if err != nil {
		return err
	}
	if next.Stamp != r.stream.Stamp {
		return errors.Join(ErrConflict, next.Close())
	}
	_ = r.stream.Close() // It is broken already.
	r.stream = next
	return nil
}

func (r *resumingBody) Close() error { return r.stream.Close() }
