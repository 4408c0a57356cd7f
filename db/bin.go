package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// Binned is a deleted item.
type Binned struct {
	// Deletion says who deleted it and when; Last is the item just before.
	Deletion, Last model.Revision
}

// Bin lists one page of the deleted items, most recent first.
func (s *Store) Bin(ctx context.Context, offset, limit int) ([]Binned, error) {
	return read(ctx, s, func(tx *tx) ([]Binned, error) {
		return all(tx, func(b *Binned) []any {
			return []any{&b.Deletion.ID, &b.Deletion.Author, millis{&b.Deletion.SavedAt}, &b.Last.ID, fromJSON{&b.Last.Item}}
		}, `SELECT d.id, d.author, d.saved_at, last.id, last.document FROM items i
			JOIN revisions d ON d.id = i.revision_id
			JOIN revisions last ON last.id = (SELECT max(id) FROM revisions WHERE item_id = i.id AND id < d.id)
			WHERE i.deleted ORDER BY d.id DESC LIMIT ? OFFSET ?`, limit, offset)
	})
}
