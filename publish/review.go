package publish

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// Review is what publishing some changes would do.
type Review struct {
	// Problems are those of exactly what would be published, with warnings.
	Problems   model.Problems
	Difference release.Difference
	// Upgraded lists the paths that change even with no edit, because Imprint was upgraded.
	Upgraded []string
	// Hosting says what moves.
	Hosting []model.Message
	// Obstacle is why the bucket cannot be published to now, or nil. It may be a *Stranger.
	Obstacle error
	// Unchanged is set when there is nothing to publish.
	Unchanged bool
}

// Review works out what publishing changes would do, and changes nothing.
func (p *Publisher) Review(ctx context.Context, actor model.Actor, changes []model.Change) (Review, error) {
	var review Review
	h, err := p.Hosting(ctx)
	if err != nil {
		return review, err
	}
	t, err := p.readPointer(ctx, h)
	if err != nil {
		review.Obstacle, t = err, &turn{Hosting: h, now: p.store.Now()}
	} else if t.stranger != nil {
		review.Obstacle = t.stranger
	}
	if err := p.loadLive(ctx, t); err != nil {
		return review, err
	}
	review.Hosting, err = p.hostingChanges(ctx, h, t.live)
	if err != nil {
		return review, err
	}
	reviewed := plan{Request: Request{DryRun: true}}
	reviewed.snapshot, reviewed.changes, err = p.apply(ctx, t.state, actor, changes)
	if err != nil {
		return review, err
	}
	_, output, problems := p.build(ctx, t, reviewed)
	review.Problems, review.Difference = problems, release.Diff(t.manifest, output.Manifest)
	review.Unchanged = t.serving() && review.Difference.Empty() && len(changes)+len(review.Hosting) == 0

	if t.serving() && t.ledger.Build != p.config.Build {
		again := p.renderAgain(t, t.live, t.state.Live, t.ledger, func(release.Hash) bool { return false })
		edited := release.Diff(again.Manifest, output.Manifest).Paths()
		review.Upgraded = slices.DeleteFunc(review.Difference.Paths(), func(path string) bool {
			_, found := slices.BinarySearch(edited, path)
			return found
		})
	}
	return review, nil
}
