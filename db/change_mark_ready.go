package db

import (
	"cmp"
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// MarkReady lets changes go out with the next publish, instead of being held or scheduled, and so too what was
// held with them. It refuses them all if any draft is no longer the one that was seen.
func (s *Store) MarkReady(ctx context.Context, actor model.Actor, seen ...model.Change) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.markAllReady(actor, seen); err != nil {
			return err
		}
		return tx.readyAttachments(actor, itemsOf(seen))
	})
}

// MarkOnlyReady is MarkReady without the attachments, as for a screen on which each has a tick of its own.
func (s *Store) MarkOnlyReady(ctx context.Context, actor model.Actor, seen ...model.Change) error {
	return s.write(ctx, func(tx *tx) error { return tx.markAllReady(actor, seen) })
}

func (tx *tx) markAllReady(actor model.Actor, seen []model.Change) error {
	if err := tx.takeOutOfSchedules(actor, itemsOf(seen)); err != nil {
		return err
	}
	for _, change := range seen {
		if err := tx.markReady(actor, change); err != nil {
			return err
		}
	}
	return nil
}

func (tx *tx) markReady(actor model.Actor, seen model.Change) error {
	if err := cmp.Or(actor.MayVouch(), actor.MayChange(seen.Item.Kind())); err != nil {
		return err
	}
	if err := tx.refuseIfMovedOn(actor, seen); err != nil {
		return err
	}
	// An owner cannot approve their token's work, so this is their answer to its request.
	err := tx.exec(`DELETE FROM review_requests WHERE item_id = ?1 AND reviewer_id = ?2 AND asker_id = ?2`,
		seen.Item, actor.UserID)
	if err != nil {
		return err
	}
	lifted, err := all(tx, scalar[bool], `DELETE FROM holds WHERE item_id = ? RETURNING lifted`, seen.Item)
	if err != nil || !slices.Contains(lifted, false) {
		return err
	}
	return tx.auditByID(actor, model.MarkedReady, seen.Item)
}
