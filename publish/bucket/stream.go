package bucket

import (
	"bytes"
	"context"
	"io"
	"strings"
	"time"
)

// Reader reads objects without holding them in memory.
type Reader interface {
	// Stat reads no body.
	Stat(ctx context.Context, key string) (Info, error)
	// Read opens an object at an offset before its end. Only a lack of progress times it out.
	Read(ctx context.Context, key string, offset int64) (Stream, error)
}

// Streamer is all that a bucket can do without holding an object in memory.
type Streamer interface {
	Reader
	// Upload is Put from a reader. If the reader fails, nothing is stored.
	Upload(ctx context.Context, key string, body io.Reader, meta Meta) error
	// Inventory is List with each object's size and time.
	Inventory(ctx context.Context, prefix string) ([]Info, error)
}

// Info describes an object.
type Info struct {
	Key  string
	Size int64
	// Modified is by the store's clock, and zero if it is not known.
	Modified time.Time
	// Stamp changes when the object is written again. It is not a version for Swap.
	Stamp string
}

// Stream is an open object. Its Size is the whole object's, whatever the offset.
type Stream struct {
	io.ReadCloser
	Info
}

// Getter is the part of a Bucket that Reading needs.
type Getter interface {
	Get(ctx context.Context, key string) (Object, error)
}

// Reading returns a source's Reader. One that has none of its own is served through memory.
func Reading(source Getter) Reader {
	if reader, ok := source.(Reader); ok {
		return reader
	}
	return bufferedReader{source}
}

// Streaming is Reading for a whole bucket.
func Streaming(b Bucket) Streamer {
	if streamer, ok := b.(Streamer); ok {
		return streamer
	}
	return buffered{bufferedReader{b}, b}
}

type bufferedReader struct{ Getter }

type buffered struct {
	Reader
	whole Bucket
}

func (b bufferedReader) Stat(ctx context.Context, key string) (Info, error) {
	stream, err := b.Read(ctx, key, 0)
	return stream.Info, err
}

func (b bufferedReader) Read(ctx context.Context, key string, offset int64) (Stream, error) {
	object, err := b.Get(ctx, key)
	size := int64(len(object.Body))
	rest := bytes.NewReader(object.Body[min(offset, size):])
	return Stream{io.NopCloser(rest), Info{Key: key, Size: size, Stamp: object.Version}}, err
}

func (b buffered) Upload(ctx context.Context, key string, body io.Reader, meta Meta) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	return b.whole.Put(ctx, key, data, meta)
}

func (b buffered) Inventory(ctx context.Context, prefix string) ([]Info, error) {
	keys, err := b.whole.List(ctx, prefix)
	if err != nil {
		return nil, err
	}
	objects := make([]Info, len(keys))
	for i, key := range keys {
		objects[i], err = b.Stat(ctx, key)
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func keysOf(objects []Info) []string {
	var keys []string
	for _, object := range objects {
		keys = append(keys, object.Key)
	}
	return keys
}

func byKey(a, b Info) int { return strings.Compare(a.Key, b.Key) }
