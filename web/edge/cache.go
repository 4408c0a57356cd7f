package edge

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/imprint-cms/imprint/publish/release"
)

// entryBytes is about what the cache spends on a blob besides its body.
const entryBytes = 600

var errDamaged = errors.New("is damaged: run `imprint check --repair`")

// cache keeps verified blobs, and drops the least recently used past its limit.
type cache struct {
	bucket Source
	limit  int
	loads  singleflight.Group

	mu     sync.Mutex
	size   int
	byHash map[release.Hash]*list.Element
	recent list.List
}

type blob struct {
	hash         release.Hash
	plain        form
	gzip, brotli lazyForm
	size         int // guarded by the cache's mutex
}

func newCache(b Source, limit int) *cache {
	return &cache{bucket: b, limit: limit, byHash: map[release.Hash]*list.Element{}}
}

func (c *cache) get(ctx context.Context, hash release.Hash) (*blob, error) {
	if found := c.find(hash); found != nil {
		return found, nil
	}
	loaded := c.loads.DoChan(string(hash), func() (any, error) {
		// Others may be waiting for this load, so the first client's leaving must not end it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), bucketTimeout)
		defer cancel()
		return c.load(ctx, hash)
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-loaded:
		found, _ := result.Val.(*blob)
		return found, result.Err
	}
}

func (c *cache) find(hash release.Hash) *blob {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.byHash[hash]
	if element == nil {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(*blob)
}

func (c *cache) load(ctx context.Context, hash release.Hash) (*blob, error) {
	if found := c.find(hash); found != nil {
		return found, nil
	}
	object, err := c.bucket.Get(ctx, release.BlobKey(hash))
	if err != nil {
		return nil, err
	}
	if release.Sum(object.Body) != hash {
		return nil, fmt.Errorf("%s %w", release.BlobKey(hash), errDamaged)
	}
	loaded := &blob{hash: hash, plain: newForm(object.Body, `"`+string(hash)+`"`, "")}
	c.mu.Lock()
	c.byHash[hash] = c.recent.PushFront(loaded)
	c.mu.Unlock()
	c.grow(loaded, cap(object.Body)+entryBytes)
	return loaded, nil
}

// grow charges a blob for more bytes, unless it has been dropped meanwhile.
func (c *cache) grow(b *blob, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element := c.byHash[b.hash]; element == nil || element.Value != b {
		return
	}
	b.size += bytes
	c.size += bytes
	for c.size > c.limit {
		c.drop(c.recent.Back())
	}
}

func (c *cache) drop(element *list.Element) {
	dropped := c.recent.Remove(element).(*blob)
	delete(c.byHash, dropped.hash)
	c.size -= dropped.size
}

// keepOnly keeps memory flat from one release to the next.
func (c *cache) keepOnly(wanted map[release.Hash]bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for hash, element := range c.byHash {
		if !wanted[hash] {
			c.drop(element)
		}
	}
}

func (c *cache) halfFull() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.size > c.limit/2
}
