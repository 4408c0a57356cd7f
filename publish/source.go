package publish

import (
	"context"

	"github.com/imprint-cms/imprint/publish/bucket"
)

// current is the bucket that publishes go to now.
func (p *Publisher) current(ctx context.Context) bucket.Bucket {
	h, err := p.Hosting(ctx)
	if err != nil {
		// The public side outlives a database in trouble.
		h = p.hostings.Latest()
	}
	return h.bucket
}

// Get reads from whichever bucket publishes go to now, so a Publisher can feed an edge.
func (p *Publisher) Get(ctx context.Context, key string) (bucket.Object, error) {
	return p.current(ctx).Get(ctx, key)
}

// Stat is Get for an object's size.
func (p *Publisher) Stat(ctx context.Context, key string) (bucket.Info, error) {
	return bucket.Reading(p.current(ctx)).Stat(ctx, key)
}

// Read is Get as a stream.
func (p *Publisher) Read(ctx context.Context, key string, offset int64) (bucket.Stream, error) {
	return bucket.Reading(p.current(ctx)).Read(ctx, key, offset)
}
