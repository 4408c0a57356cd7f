package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// EditEach makes one change to several drafts, or to none if any is no longer as it was seen.
func (s *Store) EditEach(ctx context.Context, actor model.Actor, seen []model.Change, change func(model.Item)) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	var batch model.Batch
	for _, each := range seen {
		if state.Bin[each.Item] != 0 {
			return model.Say("“%v” has been deleted since this screen was shown, so nothing was done.", state.Named(each.Item).Called())
		}
		it := state.Drafts.Item(each.Item).Clone()
		change(it)
		batch.Edits = append(batch.Edits, model.Edit{From: each.To, Item: it})
	}
	return s.Apply(ctx, actor, model.Edited, batch)
}
