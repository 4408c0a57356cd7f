// Package edge answers public requests. It reads only the bucket, and writes only to the inbox.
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
	pollInterval  = 2 * time.Second
	bucketTimeout = 20 * time.Second
	// switchPatience bounds the wait for a release's blobs: the old one may show what has been taken down.
	switchPatience    = time.Minute
	parallelReads     = 32
	defaultCacheBytes = 128 << 20
)

// Source is the part of a bucket that an edge uses. If it is also a bucket.Reader, large blobs are streamed.
type Source interface {
	Get(ctx context.Context, key string) (bucket.Object, error)
}

// Options are an edge's settings. The zero value works.
type Options struct {
	Proxies Proxies
	Log     *slog.Logger
	Now     func() time.Time
	// CacheBytes bounds the blobs kept in memory, their compressed forms included.
	// The live release is held against an outage as far as it fits in half.
	CacheBytes int
	// Inbox takes enquiries and counts. Without one, the form is refused and nothing is counted.
	Inbox Inbox
}

// Edge is an http.Handler for the live release. Call Refresh or Follow to load it.
type Edge struct {
	bucket  Source
	options Options
	blobs   *cache
	meter   *meter

	enquiries enquiryLimits
	tally     tally

	refreshing sync.Mutex
	// stuckSince is since when the pointer has been readable, and its release not all read.
	stuckSince time.Time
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
	blobs := newCache(bucket.Reading(b), options.CacheBytes)
	return &Edge{bucket: b, options: options, blobs: blobs, meter: newMeter(maxClients)}
}

// Ready reports whether it has a release to serve.
func (e *Edge) Ready() bool { return e.live.Load() != nil }

// ErrNotPublished means that the bucket has no pointer.
var ErrNotPublished = errors.New("nothing has been published to this bucket yet")

// Refresh reads the pointer and switches to its release. On any error the last good one stays.
// A release that is held in memory gives way only to one that is too, so an outage finds one whole.
func (e *Edge) Refresh(ctx context.Context) error {
	e.refreshing.Lock()
	defer e.refreshing.Unlock()
	brief, cancel := context.WithTimeout(ctx, bucketTimeout)
	defer cancel()
	object, err := e.bucket.Get(brief, release.PointerKey)
	if err != nil {
		e.stuckSince = time.Time{}
	}
	if errors.Is(err, bucket.ErrNotFound) {
		return ErrNotPublished
	} else if err != nil {
		return fmt.Errorf("read the pointer: %w", err)
	}
	pointer, err := release.ParsePointer(object.Body)
	if err != nil {
		return err
	}
	live := e.live.Load()
	if live != nil && live.id == pointer.Release {
		return nil
	}
	object, err = e.bucket.Get(ctx, release.ManifestKey(pointer.Release))
	if err != nil {
		return fmt.Errorf("read the manifest: %w", err)
	}
	manifest, err := release.ParseManifest(pointer.Release, object.Body)
	if err != nil {
		return err
	}
	next := newTable(pointer.Release, manifest)
	if live != nil && live.held.Load() {
		if err := e.holdBeforeSwitch(ctx, next); err != nil {
			return fmt.Errorf("read release %s: %w", next.id.Short(), err)
		}
	}
	e.stuckSince = time.Time{}
	e.live.Store(next)
	e.blobs.keepOnly(manifest.Blobs(), next.id)
	e.options.Log.Info("serving release", "release", pointer.Release.Short(), "routes", len(manifest.Routes))
	if e.options.Inbox == nil && (manifest.Enquiries != nil || manifest.Readers != nil) {
		e.options.Log.Warn("this site takes enquiries or counts readers, and this edge can do neither: start it with --inbox")
	}
	return nil
}

// Follow keeps the edge on the live release until ctx ends.
func (e *Edge) Follow(ctx context.Context) {
	var lastFault string
	for {
		fault := ""
		if err := e.Refresh(ctx); err != nil && ctx.Err() == nil {
			fault = err.Error()
			if fault != lastFault {
				e.options.Log.Warn("cannot follow the pointer", "error", err, "serving", e.live.Load() != nil)
			}
		}
		lastFault = fault

		// The first release is served at once, and read in the time between polls.
		pause, cancel := context.WithTimeout(ctx, pollInterval)
		if live := e.live.Load(); live != nil && !live.held.Load() {
			_ = e.hold(pause, live) // The next pause goes on with it.
		}
		<-pause.Done()
		cancel()
		if ctx.Err() != nil {
			return
		}
	}
}
