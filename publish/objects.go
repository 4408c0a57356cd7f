package publish

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// parallelRequests bounds what is asked of a bucket at once.
const parallelRequests = 16

// errDamaged marks an object that is missing or does not match its hash, as against a bucket that is down.
var errDamaged = errors.New("damaged")

type damage struct{ key, what string }

func (d damage) Error() string        { return d.key + " " + d.what }
func (d damage) Is(target error) bool { return target == errDamaged }

func readVerified(ctx context.Context, b bucket.Bucket, key string, hash release.Hash) ([]byte, error) {
	object, err := b.Get(ctx, key)
	switch {
	case errors.Is(err, bucket.ErrNotFound):
		return nil, damage{key, "is missing"}
	case err != nil:
		return nil, fmt.Errorf("read %s: %w", key, err)
	case release.Sum(object.Body) != hash:
		return nil, damage{key, "is damaged: it does not match its hash"}
	}
	return object.Body, nil
}

// verifyBlob is readVerified for a blob of any size, whose bytes are not needed.
func verifyBlob(ctx context.Context, b bucket.Bucket, hash release.Hash) error {
	key := release.BlobKey(hash)
	stream, err := bucket.Streaming(b).Read(ctx, key, 0)
	if err == nil {
		_, err = io.Copy(io.Discard, release.Checked(stream, stream.Size, hash))
		_ = stream.Close()
	}
	switch {
	case errors.Is(err, bucket.ErrNotFound):
		return damage{key, "is missing"}
	case errors.Is(err, release.ErrMismatch):
		return damage{key, "is damaged: it does not match its hash"}
	case err != nil:
		return fmt.Errorf("read %s: %w", key, err)
	}
	return nil
}

func readManifest(ctx context.Context, b bucket.Bucket, id release.Hash) (*release.Manifest, error) {
	stored, err := readVerified(ctx, b, release.ManifestKey(id), id)
	if err != nil {
		return nil, err
	}
	return release.ParseManifest(id, stored)
}

// forEach works on several keys at a time, stops at the first error, and reports progress.
func forEach[K any](ctx context.Context, keys iter.Seq[K], done func(int), work func(context.Context, K) error) error {
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	var count atomic.Int64
	for key := range keys {
		if working.Err() != nil {
			break
		}
		group.Go(func() error {
			err := work(working, key)
			if err == nil {
				done(int(count.Add(1)))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// damagedBlobs reads blobs back, and returns what is wrong with each bad one.
func damagedBlobs(
	ctx context.Context, b bucket.Bucket, blobs map[release.Hash]bool, progress Reporter,
) (map[release.Hash]error, error) {
	var mu sync.Mutex
	damaged := map[release.Hash]error{}
	done := progress.counter(Verifying, len(blobs))
	err := forEach(ctx, maps.Keys(blobs), done, func(ctx context.Context, hash release.Hash) error {
		err := verifyBlob(ctx, b, hash)
		if errors.Is(err, errDamaged) {
			mu.Lock()
			defer mu.Unlock()
			damaged[hash], err = err, nil
		}
		return err
	})
	return damaged, err
}

// putBlobs uploads blobs. A nil body is an image or a file in the database.
func (p *Publisher) putBlobs(
	ctx context.Context, b bucket.Bucket, blobs map[release.Hash]render.Body, progress Reporter,
) error {
	done := progress.counter(Uploading, len(blobs))
	return forEach(ctx, maps.Keys(blobs), done, func(ctx context.Context, hash release.Hash) error {
		if body := blobs[hash]; body != nil {
			return b.Put(ctx, release.BlobKey(hash), body(), bucket.Meta{})
		}
		file, err := p.store.OpenFile(ctx, string(hash))
		if err != nil {
			return fmt.Errorf("read stored file %s: %w", hash.Short(), err)
		}
		return bucket.Streaming(b).Upload(ctx, release.BlobKey(hash), file, bucket.Meta{})
	})
}

// listHashes lists the keys under a prefix that are named by a hash. Any other key is not Imprint's.
func listHashes(
	ctx context.Context, b bucket.Bucket, prefix string, key func(release.Hash) string,
) ([]release.Hash, error) {
	keys, err := b.List(ctx, prefix)
	var hashes []release.Hash
	for _, listed := range keys {
		name, _, _ := strings.Cut(strings.TrimPrefix(listed, prefix), ".")
		if hash := release.Hash(name); hash.Valid() && key(hash) == listed {
			hashes = append(hashes, hash)
		}
	}
	return hashes, err
}
