package publish

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/render"
)

type sharingKey struct {
	draft  *Draft
	prefix string
	seen   model.RevisionID
}

// Sharing is the live site with a share's item in it, under the share's own prefix.
// A page and its images ask for the same one.
func (p *Publisher) Sharing(ctx context.Context, d *Draft, share model.Share, prefix string) (render.Shared, error) {
	return p.sharing.Get(sharingKey{d, prefix, share.Seen}, func() (render.Shared, error) {
		drafts, _, err := p.store.SharedDrafts(ctx, d.State, share)
		if err != nil {
			return render.Shared{}, err
		}
		input := d.input
		input.Snapshot = d.State.Sharing(share.Item, drafts)
		input.Prefix = prefix
		input.Beside = nil
		return render.New(input).Showing(share.Item).Share(share.Item, &d.Hosting.outlines), nil
	})
}
