package db

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db/model"
)

// document is a revision as it is stored.
type document struct {
	model.Item
	Deleted bool `json:"deleted,omitempty"`
}

// decodeDocument uses the faster library: on a large site, decoding costs more than reading.
func decodeDocument(stored []byte, into *document) error { return json.Unmarshal(stored, into) }

// revisions loads those of the given revisions that exist.
func (tx *tx) revisions(ids []model.RevisionID) (map[model.RevisionID]model.Revision, error) {
	found := make(map[model.RevisionID]model.Revision, len(ids))
	if len(ids) == 0 {
		return found, nil
	}
	var (
		decoders errgroup.Group
		mu       sync.Mutex
	)
	decoders.SetLimit(8 * runtime.GOMAXPROCS(0))
	err := tx.eachDocument(ids, func(revision model.Revision, stored []byte) {
		decoders.Go(func() error {
			var d document
			if err := decodeDocument(stored, &d); err != nil {
				return fmt.Errorf("revision %d is damaged: %w", revision.ID, err)
			}
			revision.Item, revision.Deleted = d.Item, d.Deleted
			mu.Lock()
			defer mu.Unlock()
			found[revision.ID] = revision
			return nil
		})
	})
	return found, cmp.Or(err, decoders.Wait())
}

// eachDocument gives visit each revision, short of its item, and its document.
func (tx *tx) eachDocument(ids []model.RevisionID, visit func(model.Revision, []byte)) error {
	var (
		row    model.Revision
		plain  []byte
		packed []model.Revision
	)
	err := tx.each([]any{&row.ID, &row.Author, &row.Via, millis{&row.SavedAt}, &row.Digest, uncopied{&plain}}, func() {
		if plain == nil {
			packed = append(packed, row)
		} else {
			visit(row, plain)
		}
	}, `SELECT id, author, via, saved_at, digest, CAST(document AS BLOB)
		FROM revisions LEFT JOIN plain_revisions USING (id) WHERE id IN (SELECT value FROM json_each(?))`, toJSON(ids))
	for _, revision := range packed {
		stored, err := tx.unpackDocument(revision.ID)
		if err != nil {
			return err
		}
		visit(revision, stored)
	}
	return err
}

// Revision returns one of an item's revisions. Zero gives the item before it was first saved.
func (s *Store) Revision(ctx context.Context, item model.ItemID, id model.RevisionID) (model.Revision, error) {
	if id == 0 {
		return model.Revision{Item: model.NewItem(item)}, nil
	}
	found, err := s.Revisions(ctx, []model.RevisionID{id})
	if err == nil && found[id].Item.ID != item {
		err = ErrNotFound
	}
	return found[id], err
}

// Revisions returns those of the given revisions that exist.
func (s *Store) Revisions(ctx context.Context, ids []model.RevisionID) (map[model.RevisionID]model.Revision, error) {
	return read(ctx, s, func(tx *tx) (map[model.RevisionID]model.Revision, error) { return s.cache.load(tx, ids) })
}

func (tx *tx) snapshotOf(ids []model.RevisionID) (model.Snapshot, error) {
	revisions, err := tx.revisions(ids)
	snapshot := model.Snapshot{}
	for _, revision := range revisions {
		snapshot.Put(revision)
	}
	return snapshot, err
}

// snapshotWhere is for a query that selects the ids of revisions.
func (tx *tx) snapshotWhere(query string, args ...any) (model.Snapshot, error) {
	ids, err := all(tx, scalar[model.RevisionID], query, args...)
	if err != nil {
		return nil, err
	}
	return tx.snapshotOf(ids)
}

func (tx *tx) draftsOf(ids []model.ItemID) (model.Snapshot, error) {
	return tx.snapshotWhere(`SELECT revision_id FROM items WHERE id IN (SELECT value FROM json_each(?))`, toJSON(ids))
}
