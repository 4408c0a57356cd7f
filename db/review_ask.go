package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// AskForReview asks a colleague to look at an item's change, which stays back meanwhile.
// Asking again before the answer only replaces the note. A token may ask its own owner.
func (s *Store) AskForReview(
	ctx context.Context, actor model.Actor, id model.ItemID, reviewerID int64, note string,
) error {
	note, err := model.ReadNote(note)
	if err != nil {
		return err
	}
	if err := actor.MayChange(id.Kind()); err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		state, err := s.cache.current(tx)
		if err != nil {
			return err
		}
		if !state.Reviewable(id) {
			return nothingToReview(state, id)
		}
		if err := tx.checkReviewer(actor, state, id, reviewerID); err != nil {
			return err
		}
		if state.ChosenReadiness(id) == model.ReadinessReady {
			if err := tx.hold(actor, id, model.HeldForReview); err != nil {
				return err
			}
		}
		err = tx.execOne(`UPDATE review_requests SET note = iif(?1 = '', note, ?1)
			WHERE item_id = ?2 AND reviewer_id = ?3 AND asker_id = ?4 AND NOT answered`,
			note, id, reviewerID, actor.UserID)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		err = tx.exec(`INSERT OR REPLACE INTO review_requests (item_id, reviewer_id, asker_id, via, note, asked_at)
			VALUES (?, ?, ?, ?, ?, ?)`,
			id, reviewerID, actor.UserID, actor.Via, note, tx.now.UnixMilli())
		if err != nil {
			return err
		}
		return errors.Join(tx.queueLetter(reviewerID, model.MailReview), tx.auditByID(actor, model.ReviewAsked, id))
	})
}

func (tx *tx) checkReviewer(asker model.Actor, state *model.State, id model.ItemID, reviewerID int64) error {
	reviewer, err := tx.user(reviewerID)
	switch {
	case errors.Is(err, ErrNotFound), reviewerID == asker.UserID && asker.Via == "":
		return model.Say("Choose the colleague who should review it.")
	case err != nil || reviewerID == asker.UserID:
		return err
	case reviewer.Disabled:
		return model.Say("The account of %s is disabled. Ask someone else.", reviewer.Email)
	}
	parts, err := tx.partsOf(reviewer.Actor(""), []model.Change{state.ChangeOf(id)})
	if err == nil && parts[id] == Whole {
		return model.Say("%s wrote all of this change, and so cannot approve it. Ask someone else, or approve it yourself.", reviewer.Email)
	}
	return err
}
