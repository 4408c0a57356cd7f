package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// ConfirmTranslation says that a stale text is still correct. It holds only for the source that is in seen.
func (s *Store) ConfirmTranslation(
	ctx context.Context, actor model.Actor, seen model.Item, path string,
) (model.Revision, error) {
	return s.Update(ctx, actor, seen.ID, func(it model.Item) (model.Item, error) {
		slot, found := it.Slot(path)
		if !found || slot.Lang == "" {
			return it, nil
		}
		if source := slot.In(slot.Lang.Other()); it.Value(source) == seen.Value(source) {
			delete(it.Stale, path)
		}
		return it, nil
	})
}
