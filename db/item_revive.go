package db

import (
	"cmp"
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// Revive brings an item back with the next publish, whether it was hidden, deleted or rolled back.
// Of seen, To and Stamp may be zero for a caller that showed nothing.
func (s *Store) Revive(ctx context.Context, actor model.Actor, seen model.Seen) error {
	id := seen.Item
	state, stateErr := s.State(ctx)
	last, lastErr := s.LastUndeleted(ctx, id)
	if err := errors.Join(stateErr, lastErr); err != nil {
		return err
	}
	if seen.Stamp != "" && state.KeptBackSince(id, seen.Stamp) {
		return state.SayKeptBack(id)
	}
	edit := model.Edit{
		From: cmp.Or(seen.To, state.Head(id)), Item: last.Item.Clone(),
		BringsBack: []model.RevisionID{last.ID},
	}
	edit.Item.SetHidden(false)
	if err := s.Apply(ctx, actor, model.Restored, model.Batch{Edits: []model.Edit{edit}}); err != nil {
		return err
	}
	// Its caller has seen no text, so it lifts only the hold that is on what was public before.
	state, err := s.State(ctx)
	if err != nil || state.Readiness(id) != model.ReadinessHeld || state.Holds[id].Reason != model.HeldByRollback {
		return err
	}
	return s.MarkOnlyReady(ctx, actor, state.ChangeOf(id))
}
