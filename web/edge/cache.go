package edge

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	// entryBytes is about what the cache spends on a blob besides its body.
	entryBytes = 600
	// largeBytes is the size past which a blob is streamed to each client, and never kept.
	largeBytes = 8 << 20
)

var errDamaged = errors.New("is damaged: run `imprint check --repair`")

func damaged(hash release.Hash) error { return fmt.Errorf("%s %w", release.BlobKey(hash), errDamaged) }

// cache keeps verified blobs. Past its limit it drops the least recently used that are not held.
type cache struct {
	bucket bucket.Reader
	limit  int
	loads  singleflight.Group

	mu     sync.Mutex
	size   int
	byHash map[release.Hash]*blob
	recent list.List
}

type blob struct {
	hash   release.Hash
	length int64
	// A large blob has no forms, only a verdict once it has been read through.
	plain        form
	gzip, brotli lazyForm
	verdict      atomic.Pointer[verdict]

	// The cache's mutex guards these. A blob that is held has no place among the recent.
	size    int
	place   *list.Element
	heldFor release.Hash
}

func (b *blob) large() bool { return b.length > largeBytes }

func newCache(source bucket.Reader, limit int) *cache {
	return &cache{bucket: source, limit: limit, byHash: map[release.Hash]*blob{}}
}

func (c *cache) get(ctx context.Context, hash release.Hash) (*blob, error) {
	if found := c.find(hash); found != nil {
		return found, nil
	}
	return share(ctx, &c.loads, string(hash), func(ctx context.Context) (*blob, error) { return c.load(ctx, hash) })
}

// share does work once for all who want it at the same time. The first one's leaving does not end it.
func share[T any](
	ctx context.Context, group *singleflight.Group, key string, work func(context.Context) (T, error),
) (T, error) {
	done := group.DoChan(key, func() (any, error) { return work(context.WithoutCancel(ctx)) })
	select {
	case <-ctx.Done():
		return *new(T), ctx.Err()
	case result := <-done:
		return result.Val.(T), result.Err
	}
}

func (c *cache) find(hash release.Hash) *blob {
	c.mu.Lock()
	defer c.mu.Unlock()
	found := c.byHash[hash]
	if found != nil && found.place != nil {
		c.recent.MoveToFront(found.place)
	}
	return found
}

// open gives the bucket a limited time to begin its answer, and any time to finish it.
func (c *cache) open(
	ctx context.Context, hash release.Hash, offset int64,
) (stream bucket.Stream, done func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	impatience := time.AfterFunc(bucketTimeout, cancel)
	stream, err = c.bucket.Read(ctx, release.BlobKey(hash), offset)
	impatience.Stop()
	if err != nil {
		cancel()
		return stream, nil, err
	}
	return stream, func() { _ = stream.Close(); cancel() }, nil
}

func (c *cache) load(ctx context.Context, hash release.Hash) (*blob, error) {
	if found := c.find(hash); found != nil {
		return found, nil
	}
	stream, done, err := c.open(ctx, hash, 0)
	if err != nil {
		return nil, err
	}
	defer done()
	loaded := &blob{hash: hash, length: stream.Size}
	if !loaded.large() {
		body := make([]byte, stream.Size)
		if _, err := io.ReadFull(stream, body); err != nil {
			return nil, err
		}
		if release.Sum(body) != hash {
			return nil, damaged(hash)
		}
		loaded.plain = newForm(body, `"`+string(hash)+`"`, "")
	}
	c.mu.Lock()
	loaded.place = c.recent.PushFront(loaded)
	c.byHash[hash] = loaded
	c.mu.Unlock()
	c.grow(loaded, len(loaded.plain.body)+entryBytes)
	return loaded, nil
}

// length reads no body.
func (c *cache) length(ctx context.Context, hash release.Hash) (int64, error) {
	if found := c.find(hash); found != nil {
		return found.length, nil
	}
	ctx, cancel := context.WithTimeout(ctx, bucketTimeout)
	defer cancel()
	info, err := c.bucket.Stat(ctx, release.BlobKey(hash))
	return info.Size, err
}

// grow charges a blob for more bytes, unless it has been dropped meanwhile.
func (c *cache) grow(b *blob, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byHash[b.hash] != b {
		return
	}
	b.size += bytes
	c.size += bytes
	c.shrink()
}

func (c *cache) shrink() {
	for c.size > c.limit && c.recent.Len() > 0 {
		c.drop(c.recent.Back().Value.(*blob))
	}
}

// hold keeps a blob until another release is served.
func (c *cache) hold(b *blob, id release.Hash) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.byHash[b.hash]; known != nil {
		c.drop(known)
	}
	c.byHash[b.hash], b.heldFor = b, id
	c.size += b.size
}

func (c *cache) drop(b *blob) {
	if b.place != nil {
		c.recent.Remove(b.place)
		b.place = nil
	}
	delete(c.byHash, b.hash)
	c.size -= b.size
}

// forget drops a large blob whose length has turned out wrong.
func (c *cache) forget(b *blob) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byHash[b.hash] == b {
		c.drop(b)
	}
}

// keepOnly keeps memory flat from one release to the next.
func (c *cache) keepOnly(wanted map[release.Hash]bool, id release.Hash) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for hash, b := range c.byHash {
		if !wanted[hash] {
			c.drop(b)
		} else if b.place == nil && b.heldFor != id {
			b.place = c.recent.PushBack(b)
		}
	}
	c.shrink()
}
