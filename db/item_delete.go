package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// Deleting asks for a draft to be put in the bin.
type Deleting struct {
	Item model.ItemID
	// Seen is the draft that its sender saw.
	Seen         model.RevisionID
	KeepSchedule bool
}

// Delete carries out all of them or none.
func (s *Store) Delete(ctx context.Context, actor model.Actor, deletings ...Deleting) error {
	var batch model.Batch
	for _, d := range deletings {
		draft, err := s.Draft(ctx, d.Item)
		if err != nil {
			return err
		}
		edit := model.Edit{From: d.Seen, Item: draft.Item, Delete: true, KeepSchedule: d.KeepSchedule}
		batch.Edits = append(batch.Edits, edit)
	}
	return s.Apply(ctx, actor, model.Deleted, batch)
}
