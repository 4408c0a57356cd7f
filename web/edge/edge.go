// Package edge answers public requests from a bucket, and from nothing else.
//
// The Cloudflare Worker in worker/ does the same job; change the two together.
package edge

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	pollInterval      = 2 * time.Second
	bucketTimeout     = 20 * time.Second
	defaultCacheBytes = 128 << 20
)

// Source is the part of a bucket that an edge uses.
type Source interface {
	Get(ctx context.Context, key string) (bucket.Object, error)
}

// Options are an edge's settings. The zero value works.
type Options struct {
	Proxies Proxies
	Log     *slog.Logger
	Now     func() time.Time
	// CacheBytes bounds the blobs kept in memory, their compressed forms included.
	CacheBytes int
}

// Edge is an http.Handler for the live release. Call Refresh or Follow to load it.
type Edge struct {
	bucket  Source
	options Options
	blobs   *cache
	meter   *meter

	refreshing sync.Mutex
	live       atomic.Pointer[table]
}

// New returns an edge that has not read its bucket yet.
func New(b Source, options Options) *Edge {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.CacheBytes == 0 {
		options.CacheBytes = defaultCacheBytes
	}
	return &Edge{bucket: b, options: options, blobs: newCache(b, options.CacheBytes), meter: newMeter(maxClients)}
}

// ErrNotPublished means that the bucket has no pointer.
var ErrNotPublished = errors.New("nothing has been published to this bucket yet")

// Refresh reads the pointer and switches to its release. On any error the last good one stays.
func (e *Edge) Refresh(ctx context.Context) error {
	e.refreshing.Lock()
	defer e.refreshing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, bucketTimeout)
	defer cancel()

	object, err := e.bucket.Get(ctx, release.PointerKey)
	if errors.Is(err, bucket.ErrNotFound) {
		return ErrNotPublished
	} else if err != nil {
		return fmt.Errorf("read the pointer: %w", err)
	}
	pointer, err := release.ParsePointer(object.Body)
	if err != nil {
		return err
	}
	if live := e.live.Load(); live != nil && live.id == pointer.Release {
		return nil
	}
	if object, err = e.bucket.Get(ctx, release.ManifestKey(pointer.Release)); err != nil {
		return fmt.Errorf("read the manifest: %w", err)
	}
	manifest, err := release.ParseManifest(pointer.Release, object.Body)
	if err != nil {
		return err
	}
	e.live.Store(newTable(pointer.Release, manifest))
	e.blobs.keepOnly(manifest.Blobs())
	e.options.Log.Info("serving release", "release", pointer.Release.Short(), "routes", len(manifest.Routes))
	return nil
}

// Follow keeps the edge on the live release until ctx ends.
func (e *Edge) Follow(ctx context.Context) {
	var warmed *table
	var lastFault string
	for {
		fault := ""
		if err := e.Refresh(ctx); err != nil && ctx.Err() == nil {
			if fault = err.Error(); fault != lastFault {
				e.options.Log.Warn("cannot follow the pointer", "error", err, "serving", e.live.Load() != nil)
			}
		}
		lastFault = fault

		// Warming gets the time between two polls and no more, so it never delays a release.
		pause, cancel := context.WithTimeout(ctx, pollInterval)
		if live := e.live.Load(); live != warmed && e.warm(pause, live) {
			warmed = live
		}
		<-pause.Done()
		cancel()
		if ctx.Err() != nil {
			return
		}
	}
}

// warm fills half the cache, so that paths nobody has asked for yet also outlast a bucket
// outage. Routes are sorted, which puts /api near the front. It reports whether it finished.
func (e *Edge) warm(ctx context.Context, live *table) bool {
	for _, hash := range live.blobs() {
		if e.blobs.halfFull() {
			break
		}
		if _, err := e.blobs.get(ctx, hash); err != nil && !errors.Is(err, errDamaged) && !errors.Is(err, bucket.ErrNotFound) {
			return false
		}
	}
	return true
}
