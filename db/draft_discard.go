package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// Discarding asks for a draft to be put back to what is live.
type Discarding struct {
	Item model.ItemID
	// Seen is the draft that its sender saw.
	Seen model.RevisionID
	// Part and OrderOf are for a screen that shows only some of the navigation: see State.DiscardPart.
	Part         bool
	OrderOf      model.Kind
	KeepSchedule bool
}

// Discard carries out all of them or none.
func (s *Store) Discard(ctx context.Context, actor model.Actor, discardings ...Discarding) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	var batch model.Batch
	for _, d := range discardings {
		edit, err := state.Discard(d.Item)
		if d.Part {
			edit, err = state.DiscardPart(d.Item, d.OrderOf)
		}
		if err != nil {
			return model.Say("%s: %v", state.Keys()[d.Item], model.MessageOf(err))
		}
		edit.From, edit.KeepSchedule = d.Seen, d.KeepSchedule
		batch.Edits = append(batch.Edits, edit)
	}
	return s.Apply(ctx, actor, model.Discarded, batch)
}
