package publish_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

var errOutage = errors.New("the storage is down")

// call is one request to a bucket.
type call struct{ verb, key string }

func (c call) writes() bool { return c.verb != "get" && c.verb != "list" }

// fault runs in place of a call, and may pass it on.
type fault func(c call, pass func() error) error

// watcher records the calls to a real bucket, and lets a fault stand in their way.
type watcher struct {
	mu    sync.Mutex
	calls []call
	fault fault
}

// start forgets the calls so far. With a nil fault the bucket works.
func (w *watcher) start(f fault) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.calls, w.fault = nil, f
}

// seen lists the calls since start, in the order that they ended.
func (w *watcher) seen(keep func(call) bool) []call {
	w.mu.Lock()
	defer w.mu.Unlock()
	var kept []call
	for _, c := range w.calls {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (w *watcher) writes() []call { return w.seen(call.writes) }

func (w *watcher) do(c call, pass func() error) error {
	w.mu.Lock()
	f := w.fault
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.calls = append(w.calls, c)
	}()
	if f == nil {
		return pass()
	}
	return f(c, pass)
}

// failWrite fails the nth write, from 1, having first stored it or not.
func failWrite(n int64, stored bool) fault {
	var count atomic.Int64
	return func(c call, pass func() error) error {
		switch {
		case !c.writes() || count.Add(1) != n:
			return pass()
		case stored:
			return errors.Join(pass(), errOutage)
		}
		return errOutage
	}
}

// downAtPointer takes the bucket down for good during the write of the pointer, so that the
// publisher cannot learn whether it was stored.
func downAtPointer(stored bool) fault {
	var down atomic.Bool
	return func(c call, pass func() error) error {
		if c.verb == "swap" && !down.Swap(true) && stored {
			return errors.Join(pass(), errOutage)
		}
		if down.Load() {
			return errOutage
		}
		return pass()
	}
}

func isBlob(c call) bool     { return strings.HasPrefix(c.key, release.BlobPrefix) }
func isManifest(c call) bool { return strings.HasPrefix(c.key, release.ManifestPrefix) }

type watched struct {
	*watcher
	real bucket.Bucket
}

func (w *watcher) wrap(b bucket.Bucket) bucket.Bucket { return watched{w, b} }

func (b watched) Get(ctx context.Context, key string) (object bucket.Object, err error) {
	err = b.do(call{"get", key}, func() error {
		object, err = b.real.Get(ctx, key)
		return err
	})
	return object, err
}

func (b watched) List(ctx context.Context, prefix string) (keys []string, err error) {
	err = b.do(call{"list", prefix}, func() error {
		keys, err = b.real.List(ctx, prefix)
		return err
	})
	return keys, err
}

func (b watched) Put(ctx context.Context, key string, body []byte, meta bucket.Meta) error {
	return b.do(call{"put", key}, func() error { return b.real.Put(ctx, key, body, meta) })
}

func (b watched) Swap(ctx context.Context, key string, body []byte, meta bucket.Meta, version string) error {
	return b.do(call{"swap", key}, func() error { return b.real.Swap(ctx, key, body, meta, version) })
}

func (b watched) Delete(ctx context.Context, key string) error {
	return b.do(call{"delete", key}, func() error { return b.real.Delete(ctx, key) })
}
