package edge

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/publish/bucket"
)

// holdBeforeSwitch fails only while the old release is still the better one to serve.
func (e *Edge) holdBeforeSwitch(ctx context.Context, next *table) error {
	if e.stuckSince.IsZero() {
		e.stuckSince = time.Now()
	} else if time.Since(e.stuckSince) >= switchPatience {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, switchPatience)
	defer cancel()
	return e.hold(ctx, next)
}

// hold reads a release into memory and keeps it there, so that paths nobody has asked for yet also
// outlast an outage. A blob that is large or damaged is left to the request that wants it.
func (e *Edge) hold(ctx context.Context, t *table) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	var bytes atomic.Int64
	fits := func() bool { return bytes.Load() <= int64(e.options.CacheBytes/2) }
	for _, hash := range t.blobs() {
		if !fits() || ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			b, err := e.blobs.get(ctx, hash)
			if errors.Is(err, errDamaged) || errors.Is(err, bucket.ErrNotFound) {
				return nil
			} else if err != nil {
				return err
			}
			bytes.Add(int64(len(b.plain.body) + entryBytes))
			if fits() {
				e.blobs.hold(b, t.id)
			}
			return nil
		})
	}
	stopped := ctx.Err()
	if err := cmp.Or(group.Wait(), stopped); err != nil {
		return err
	}
	if !fits() {
		e.options.Log.Warn("part of this release would not outlast a bucket outage: raise --cache-mb", "release", t.id.Short())
	}
	t.held.Store(true)
	return nil
}
