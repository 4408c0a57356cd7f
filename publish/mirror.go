package publish

import (
	"context"

	"github.com/imprint-cms/imprint/publish/mirror"
)

// Mirror writes the live release at its real paths, once.
func (p *Publisher) Mirror(ctx context.Context, target string) (mirror.Result, error) {
	t, unlock, err := p.begin(ctx, p.Hosting)
	if err != nil {
		return mirror.Result{}, err
	}
	defer unlock()
	location, opened, err := p.openCopy(ctx, t.Hosting, target)
	if err != nil {
		return mirror.Result{}, err
	}
	if !t.serving() {
		return mirror.Result{}, t.notServing()
	}
	return mirror.Sync(ctx, t.bucket, t.manifest, opened, !location.IsS3())
}
