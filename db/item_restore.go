package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// BringBack makes an earlier revision the draft again, unless the draft is no longer the one that was seen.
func (s *Store) BringBack(ctx context.Context, actor model.Actor, earlier model.Revision, seen model.RevisionID) error {
	edit := model.Edit{From: seen, Item: earlier.Item, BringsBack: []model.RevisionID{earlier.ID}}
	return s.Apply(ctx, actor, model.Restored, model.Batch{Edits: []model.Edit{edit}})
}
