package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// answerRequest tells whoever asked the actor for a review of the item.
func (tx *tx) answerRequest(actor model.Actor, id model.ItemID) error {
	asker, err := one(tx, scalar[int64],
		`UPDATE review_requests SET answered = 1
		WHERE item_id = ? AND reviewer_id = ? AND NOT answered RETURNING asker_id`,
		id, actor.UserID)
	if errors.Is(err, ErrNotFound) || asker == actor.UserID {
		return nil
	} else if err != nil {
		return err
	}
	return tx.queueLetter(asker, model.MailVerdict)
}

// ReviewRequests lists them, oldest first: all of one item's or, with "", of every item.
func (s *Store) ReviewRequests(ctx context.Context, id model.ItemID) ([]model.ReviewRequest, error) {
	return read(ctx, s, func(tx *tx) ([]model.ReviewRequest, error) {
		return all(tx, func(r *model.ReviewRequest) []any {
			return []any{
				&r.ID, &r.Item, &r.AskerID, &r.Asker.Name, &r.Asker.Via, &r.ReviewerID, &r.Reviewer,
				&r.ReviewerGone, &r.Note, millis{&r.AskedAt}, &r.Answered,
			}
		}, `SELECT r.id, r.item_id, asker.id, asker.email, r.via, reviewer.id, reviewer.email, reviewer.disabled,
				r.note, r.asked_at, r.answered
			FROM review_requests r JOIN users asker ON asker.id = r.asker_id
			JOIN users reviewer ON reviewer.id = r.reviewer_id
			WHERE ? IN ('', r.item_id) AND NOT `+draftIsLive("r")+` ORDER BY r.id`, id)
	})
}
