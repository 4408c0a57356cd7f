package main

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge"
)

// longestWait is what a bucket on this machine's disk gets to show a new release, and any to show the first.
const longestWait = 2 * time.Second

// catchUp is an edge's refresh after one move of the pointer.
type catchUp struct {
	moved time.Time
	// ready is closed once requests need not wait for it.
	ready chan struct{}
}

// following has an edge refresh as soon as any process on this data folder has moved the pointer.
// Once it has a release, no request waits for a store on the network.
// With a directory, one made just after a publish gets the new release.
func following(ctx context.Context, public *edge.Edge, publisher *publish.Publisher) http.Handler {
	var latest atomic.Pointer[catchUp]
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != release.HealthPath {
			known := latest.Load()
			if moved := publisher.Moved(); known == nil || !moved.Equal(known.moved) {
				if next := (&catchUp{moved, make(chan struct{})}); latest.CompareAndSwap(known, next) {
					go next.run(ctx, public, publisher, known == nil)
				}
			}
			<-latest.Load().ready
		}
		public.ServeHTTP(w, r)
	})
}

func (c *catchUp) run(ctx context.Context, public *edge.Edge, publisher *publish.Publisher, first bool) {
	defer close(c.ready)
	grace, refreshed := context.WithTimeout(ctx, longestWait)
	hosting, err := publisher.Hosting(grace)
	go func() {
		defer refreshed()
		_ = public.Refresh(ctx) // Follow logs a failure, and tries again.
	}()
	if first && !public.Ready() || err == nil && !hosting.Bucket.IsS3() {
		<-grace.Done()
	}
}
