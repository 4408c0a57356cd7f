package db

import (
	"context"
	"maps"
	"sync"

	"github.com/imprint-cms/imprint/db/model"
)

// stateCache holds the last State read, with the revisions that it uses. Revisions never change,
// so only new ones are ever loaded, and memory stays at one site's worth.
type stateCache struct {
	mu        sync.Mutex
	version   stateVersion
	state     *model.State
	revisions map[model.RevisionID]model.Revision
}

// stateVersion changes whenever any process changes a draft or what is live.
type stateVersion struct {
	lastRevision model.RevisionID
	liveStamp    string
}

// liveStamp is the option that changes with the live snapshot.
const liveStamp Option = "live_stamp"

func (c *stateCache) load(tx *tx, ids []model.RevisionID) (map[model.RevisionID]model.Revision, error) {
	c.mu.Lock()
	known := c.revisions
	c.mu.Unlock()
	found := make(map[model.RevisionID]model.Revision, len(ids))
	var missing []model.RevisionID
	for _, id := range ids {
		if revision, cached := known[id]; cached {
			found[id] = revision
		} else if id != 0 {
			missing = append(missing, id)
		}
	}
	loaded, err := tx.revisions(missing)
	maps.Copy(found, loaded)
	return found, err
}

// State returns the drafts and the live snapshot. The result is shared and must not be changed;
// while nothing changes, it is the same pointer.
func (s *Store) State(ctx context.Context) (*model.State, error) {
	return read(ctx, s, func(tx *tx) (*model.State, error) {
		version, err := one(tx, func(v *stateVersion) []any { return []any{&v.lastRevision, &v.liveStamp} },
			`SELECT ifnull((SELECT max(id) FROM revisions), 0), ifnull((SELECT value FROM options WHERE name = ?), '')`, liveStamp)
		if err != nil {
			return nil, err
		}
		c := &s.cache
		c.mu.Lock()
		state, current := c.state, c.version == version
		c.mu.Unlock()
		if state != nil && current {
			return state, nil
		}
		state, revisions, err := c.readState(tx)
		if err != nil {
			return nil, err
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.version, c.state, c.revisions = version, state, revisions
		return state, nil
	})
}

type itemRow struct {
	id            model.ItemID
	draft, live   model.RevisionID
	deleted, held bool
}

func (tx *tx) items() ([]itemRow, error) {
	return all(tx, func(r *itemRow) []any { return []any{&r.id, &r.draft, &r.live, &r.deleted, &r.held} },
		`SELECT id, revision_id, ifnull(live_revision_id, 0), deleted, held FROM items`)
}

func (c *stateCache) readState(tx *tx) (*model.State, map[model.RevisionID]model.Revision, error) {
	items, err := tx.items()
	if err != nil {
		return nil, nil, err
	}
	ids := make([]model.RevisionID, 0, len(items))
	for _, it := range items {
		if ids = append(ids, it.draft); it.live != it.draft {
			ids = append(ids, it.live)
		}
	}
	revisions, err := c.load(tx, ids)
	if err != nil {
		return nil, nil, err
	}
	state := &model.State{
		Drafts: make(model.Snapshot, len(items)), Live: make(model.Snapshot, len(items)),
		Bin: map[model.ItemID]model.RevisionID{}, Held: map[model.ItemID]bool{},
	}
	for _, it := range items {
		if state.Drafts.Put(revisions[it.draft]); it.deleted {
			state.Bin[it.id] = it.draft
		}
		if it.live != 0 {
			state.Live.Put(revisions[it.live])
		}
		if it.held {
			state.Held[it.id] = true
		}
	}
	return state, revisions, nil
}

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
