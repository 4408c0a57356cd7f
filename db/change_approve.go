package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// Approve approves changes, or none if any draft is no longer as it was seen or is all the actor's own work.
// With ready, it also lifts the holds that were seen, of the first change and of what follows that.
func (s *Store) Approve(ctx context.Context, actor model.Actor, seen []model.Seen, note string, ready bool) error {
	note, err := model.ReadNote(note)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		state, err := s.cache.current(tx)
		if err != nil {
			return err
		}
		for i, each := range seen {
			if i > 0 { // The rest come along with the first.
				note = ""
			}
			if err := tx.giveVerdict(actor, state, each.Change, model.Verdict{Approves: true, Note: note}); err != nil {
				return err
			}
			if ready && liftsWithApproval(actor, state, each, seen[0].Item) {
				if err := tx.markReady(actor, each.Change); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// An approval takes nothing out of its schedule, and overrules no hold that its screen did not show.
func liftsWithApproval(actor model.Actor, state *model.State, seen model.Seen, item model.ItemID) bool {
	id := seen.Item
	return state.ReadiedWith(id, item) && !state.KeptBackSince(id, seen.Stamp) && actor.MayChange(id.Kind()) == nil
}
