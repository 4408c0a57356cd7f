package publish

import (
	"context"
	"maps"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// apply returns the live snapshot with changes made to it, and those of them that were not
// already live. It stops if an item is no longer as it was when the changes were approved.
func (p *Publisher) apply(
	ctx context.Context, state *model.State, actor model.Actor, changes []model.Change,
) (model.Snapshot, []model.Change, error) {
	ids := make([]model.RevisionID, len(changes))
	for i, change := range changes {
		ids[i] = change.To
	}
	revisions, err := p.store.Revisions(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	snapshot := maps.Clone(state.Live)
	var applied []model.Change
	for _, change := range changes {
		next, live := revisions[change.To], state.Live[change.Item]
		if next.Item.ID != change.Item || change.Item == "" {
			return nil, nil, db.ErrNotFound
		}
		if err := actor.MayChange(change.Item.Kind()); err != nil {
			return nil, nil, err
		}
		switch {
		case live.Digest == next.Digest: // A double click, or someone else published the same.
			continue
		case live.ID != change.From:
			return nil, nil, model.Say("“%v” has been published again since these changes were reviewed, so nothing was published. Review them again.", state.Named(change.Item).Called())
		case next.Digest == "":
			delete(snapshot, change.Item)
		default:
			snapshot.Put(next)
		}
		applied = append(applied, change)
	}
	return snapshot, applied, nil
}
