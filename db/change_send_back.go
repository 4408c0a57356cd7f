package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// AskForChanges sends a change back, and keeps its text from going out meanwhile.
func (s *Store) AskForChanges(ctx context.Context, actor model.Actor, seen model.Change, note string) error {
	note, err := model.ReadNote(note)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		state, stateErr := s.cache.current(tx)
		comments, commentsErr := tx.comments(seen.Item)
		if err := errors.Join(stateErr, commentsErr); err != nil {
			return err
		}
		if note == "" && len(comments.Open()) == 0 {
			return model.Say("Say what should change, in the note or in a comment.")
		}
		if err := tx.giveVerdict(actor, state, seen, model.Verdict{Note: note}); err != nil {
			return err
		}
		if actor.MayChange(seen.Item.Kind()) != nil { // Anyone may review the settings, but only an admin hold them.
			return nil
		}
		return tx.holdRefused(actor, seen.Item)
	})
}

// holdRefused leaves a schedule of earlier text alone.
func (tx *tx) holdRefused(actor model.Actor, id model.ItemID) error {
	first, err := tx.firstWithSameText(id)
	if err != nil {
		return err
	}
	hasThisText := func(_ model.Schedule, c model.Change) bool { return c.Item == id && c.To >= first }
	if err := tx.unschedule(actor, hasThisText); err != nil {
		return err
	}
	return tx.hold(actor, id, model.HeldForReview)
}
