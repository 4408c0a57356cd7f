// Package bucket stores objects by key, in a directory or in S3-compatible storage.
package bucket

import (
	"context"
	"errors"
	"time"
)

var (
	// ErrNotFound means that the key holds no object.
	ErrNotFound = errors.New("no such object")
	// ErrConflict means that someone else wrote the key since it was read.
	ErrConflict = errors.New("the object was changed by someone else")
)

// Bucket is safe for concurrent use. Keys are clean, relative, slash-separated paths.
// Passing faults are retried inside it; every other error names its cause and the likely fix.
type Bucket interface {
	Get(ctx context.Context, key string) (Object, error)
	// Put stores an object whole or not at all, durably by the time it returns.
	Put(ctx context.Context, key string, body []byte, meta Meta) error
	// Swap is Put for a key that must still have the version that Get returned, or no object
	// when that version is empty. After an error other than ErrConflict it may have landed.
	Swap(ctx context.Context, key string, body []byte, meta Meta, version string) error
	// List returns every key that starts with prefix, sorted.
	List(ctx context.Context, prefix string) ([]string, error)
	// Delete succeeds when the key is already gone.
	Delete(ctx context.Context, key string) error
}

// Object is what a key holds.
type Object struct {
	Body []byte
	// Version is opaque, and changes whenever Body does.
	Version string
	// Date is the store's clock as it answered. A directory has no clock of its own.
	Date time.Time
}

// Meta is what a web host sends with an object. A directory has nowhere to keep it.
type Meta struct {
	ContentType  string
	CacheControl string
}
