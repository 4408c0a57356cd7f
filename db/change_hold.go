package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// Hold marks items as not ready, which also takes them out of their schedules.
func (s *Store) Hold(ctx context.Context, actor model.Actor, ids ...model.ItemID) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.takeOutOfSchedules(actor, ids); err != nil {
			return err
		}
		for _, id := range ids {
			if err := tx.markNotReady(actor, id); err != nil {
				return err
			}
		}
		return nil
	})
}

// HoldLaterEdits is Hold for an item that is to stay in its schedules: only what they do not publish is held.
func (s *Store) HoldLaterEdits(ctx context.Context, actor model.Actor, id model.ItemID) error {
	return s.write(ctx, func(tx *tx) error { return tx.markNotReady(actor, id) })
}

func (tx *tx) markNotReady(actor model.Actor, id model.ItemID) error {
	if err := actor.MayChange(id.Kind()); err != nil {
		return err
	}
	if may, err := tx.mayHold(id, model.HeldByHand); !may {
		return err
	}
	if err := tx.putHold(actor, id, model.HeldByHand); err != nil {
		return err
	}
	return tx.auditByID(actor, model.MarkedNotReady, id)
}
