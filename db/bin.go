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
		bin, err := all(tx, func(b *Binned) []any {
			return []any{&b.Deletion.ID, &b.Deletion.Author, millis{&b.Deletion.SavedAt}, &b.Last.ID}
		}, `SELECT d.id, d.author, d.saved_at, (SELECT max(id) FROM revisions WHERE item_id = i.id AND id < d.id)
			FROM items i JOIN revisions d ON d.id = i.revision_id
			WHERE i.deleted ORDER BY d.id DESC LIMIT ? OFFSET ?`, limit, offset)
		if err != nil {
			return nil, err
		}
		ids := make([]model.RevisionID, len(bin))
		for i, binned := range bin {
			ids[i] = binned.Last.ID
		}
		last, err := s.cache.load(tx, ids)
		for i, id := range ids {
			bin[i].Last = last[id]
		}
		return bin, err
	})
}
