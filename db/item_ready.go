package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// RefuseIfKeptBack is for a button that would overrule a hold or a schedule which its screen did not show.
// A script's form has no stamp.
func RefuseIfKeptBack(state *model.State, id model.ItemID, stamp string) error {
	if stamp != "" && state.KeptBackSince(id, stamp) {
		return state.SayKeptBack(id)
	}
	return nil
}

// MarkReviewedReady is for an item, which comes first, and the images and files that its review showed.
// It leaves one of those that is scheduled, or held apart.
func (s *Store) MarkReviewedReady(ctx context.Context, actor model.Actor, seen []model.Seen) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	var held []model.Change
	for _, each := range seen {
		if err := RefuseIfKeptBack(state, each.Item, each.Stamp); err != nil {
			return err
		}
		if state.ReadiedWith(each.Item, seen[0].Item) {
			held = append(held, each.Change)
		}
	}
	return s.MarkOnlyReady(ctx, actor, held...)
}
