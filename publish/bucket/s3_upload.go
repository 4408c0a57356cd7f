package bucket

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

const (
	// partBytes is the size of every part but the last, as R2 requires. It allows objects of 80 GB.
	partBytes = 8 << 20
	// largestPut is the most that goes in one request if it is in memory already. Parts cost round trips.
	largestPut = 64 << 20
)

// Upload holds one part in memory at a time, so that a failure repeats only that part.
func (b *s3Bucket) Upload(ctx context.Context, key string, body io.Reader, meta Meta) error {
	var part bytes.Buffer
	if err := readPart(&part, body); err != nil {
		return err
	}
	if part.Len() < partBytes {
		return b.Put(ctx, key, part.Bytes(), meta)
	}
	upload := multipart{s3Bucket: b, key: key}
	if err := upload.begin(ctx, meta); err != nil {
		return err
	}
	var err error
	for err == nil && part.Len() > 0 {
		err = upload.add(ctx, part.Bytes())
		if err == nil {
			err = readPart(&part, body)
		}
	}
	if err == nil {
		err = upload.complete(ctx)
	}
	if err != nil {
		upload.abort(ctx)
	}
	return err
}

func readPart(part *bytes.Buffer, body io.Reader) error {
	part.Reset()
	_, err := part.ReadFrom(io.LimitReader(body, partBytes))
	return err
}

// multipart is an upload in progress. Nothing of it can be read until it is complete.
type multipart struct {
	*s3Bucket
	key   string
	id    *string
	parts []types.CompletedPart
	size  int64
}

func (m *multipart) begin(ctx context.Context, meta Meta) error {
	input := &s3.CreateMultipartUploadInput{
		Bucket: &m.location.Name, Key: new(m.prefix + m.key), ContentType: new(cmp.Or(meta.ContentType, defaultType)),
	}
	if meta.CacheControl != "" {
		input.CacheControl = &meta.CacheControl
	}
	return m.with(ctx, "write", m.key, func(ctx context.Context) error {
		out, err := m.client.CreateMultipartUpload(ctx, input)
		if err == nil {
			m.id = out.UploadId
		}
		return err
	})
}

func (m *multipart) add(ctx context.Context, part []byte) error {
	number := int32(len(m.parts) + 1)
	return m.with(ctx, "write", m.key, func(ctx context.Context) error {
		out, err := m.client.UploadPart(ctx, &s3.UploadPartInput{
			Bucket: &m.location.Name, Key: new(m.prefix + m.key), UploadId: m.id, PartNumber: &number,
			Body: bytes.NewReader(part), ContentMD5: new(contentMD5(part)),
		})
		if err == nil {
			m.parts = append(m.parts, types.CompletedPart{ETag: out.ETag, PartNumber: &number})
			m.size += int64(len(part))
		}
		return err
	})
}

func (m *multipart) complete(ctx context.Context) error {
	attempts := 0
	err := m.with(ctx, "write", m.key, func(ctx context.Context) error {
		attempts++
		_, err := m.client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
			Bucket: &m.location.Name, Key: new(m.prefix + m.key), UploadId: m.id,
			MultipartUpload: &types.CompletedMultipartUpload{Parts: m.parts},
		})
		if attempts > 1 && answerOf(err).code == "NoSuchUpload" {
			return ErrNotFound
		}
		return err
	})
	// An earlier attempt whose answer was lost may have completed it.
	if errors.Is(err, ErrNotFound) {
		if stored, statErr := m.Stat(ctx, m.key); statErr == nil && stored.Size == m.size {
			return nil
		}
	}
	return err
}

// abort frees the parts, which a store charges for and never lists.
func (m *multipart) abort(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	// If this fails too, the store's lifecycle rule removes them.
	input := &s3.AbortMultipartUploadInput{Bucket: &m.location.Name, Key: new(m.prefix + m.key), UploadId: m.id}
	_, _ = m.client.AbortMultipartUpload(ctx, input)
}
