package db

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// Apply stores a batch whole or not at all, and logs each item under action.
func (s *Store) Apply(ctx context.Context, actor model.Actor, action model.Action, batch model.Batch) error {
	if err := s.storeFiles(ctx, actor, batch); err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		_, err := tx.apply(actor, action, batch, action)
		return err
	})
}

// apply returns the changes that it made. It labels their revisions with action, and logs each as logged.
func (tx *tx) apply(
	actor model.Actor, action model.Action, batch model.Batch, logged model.Action,
) ([]model.Change, error) {
	var changes []model.Change
	var takenBack []model.ItemID
	for _, edit := range batch.Edits {
		current, err := tx.draft(edit.Item.ID)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return nil, err
		}
		if current.ID != edit.From {
			return nil, tx.movedOn(actor, current, edit.From)
		}
		saved, err := tx.revise(actor, action, current, edit)
		if err != nil {
			return nil, err
		}
		if saved.ID == current.ID {
			continue
		}
		changes = append(changes, model.Change{Item: edit.Item.ID, From: current.ID, To: saved.ID})
		if (edit.Delete || action == model.Discarded || action == model.ImportUndone) && !edit.KeepSchedule {
			takenBack = append(takenBack, edit.Item.ID)
		}
		if edit.Delete {
			edit.Item = current.Item
		}
		if err := tx.auditItem(actor, logged, edit.Item); err != nil {
			return nil, err
		}
	}
	if err := tx.takeBack(actor, takenBack); err != nil {
		return nil, err
	}
	return changes, tx.checkCounts()
}

func (tx *tx) checkCounts() error {
	counts := map[*model.Limit]int{}
	for _, kind := range model.Kinds() {
		limit := kind.Collection().Limit
		if limit == nil {
			continue
		}
		count, err := one(tx, scalar[int], `SELECT count(*) FROM items WHERE id GLOB ? AND NOT deleted
			AND id NOT IN (SELECT value FROM json_each(?))`, string(kind)+"-*", toJSON(model.FixedIDs()))
		if err != nil {
			return err
		}
		counts[limit] += count
		if counts[limit] > limit.Most {
			return model.Say("A site can have up to %d %v. Delete some first.", limit.Most, limit.Of)
		}
	}
	return nil
}
