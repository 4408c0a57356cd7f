package db

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Move takes an item of a kind that is Arranged one place up (-1) or down (1), if there is one.
func (s *Store) Move(ctx context.Context, actor model.Actor, id model.ItemID, step int) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	var order []model.ItemID
	for _, it := range state.Drafts.Items(id.Kind()) {
		if !it.ID.Fixed() {
			order = append(order, it.ID)
		}
	}
	if !slices.Contains(order, id) || !id.Kind().Arranged() {
		return ErrNotFound
	}
	_, err = s.Update(ctx, actor, model.KindNavigation.ID(), func(navigation model.Item) (model.Item, error) {
		navigation.SetOrder(id.Kind(), model.Moved(order, id, step))
		return navigation, nil
	})
	return err
}
