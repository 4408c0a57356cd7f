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

// stateVersion changes whenever any process changes a draft, its readiness or what is live.
type stateVersion struct {
	lastRevision              model.RevisionID
	liveStamp, readinessStamp string
}

// These options change with the live snapshot, and with any hold or schedule.
const (
	liveStamp      Option = "live_stamp"
	readinessStamp Option = "readiness_stamp"
)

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
	return read(ctx, s, s.cache.current)
}

// current must not follow a write in the same transaction, which may yet be rolled back.
func (c *stateCache) current(tx *tx) (*model.State, error) {
	columns := func(v *stateVersion) []any { return []any{&v.lastRevision, &v.liveStamp, &v.readinessStamp} }
	version, err := one(tx, columns,
		`SELECT ifnull((SELECT max(id) FROM revisions), 0), ifnull((SELECT value FROM options WHERE name = ?), ''),
			(SELECT value FROM options WHERE name = ?)`, liveStamp, readinessStamp)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	state, revisions, cached := c.state, c.revisions, c.version
	c.mu.Unlock()
	switch {
	case state != nil && cached == version && state.JudgedFor(tx.now):
		return state, nil
	case state != nil && cached.liveStamp == version.liveStamp && cached.lastRevision <= version.lastRevision:
		state, revisions, err = tx.updateDrafts(state, revisions, cached.lastRevision)
	default:
		state, revisions, err = c.readState(tx)
	}
	if err == nil && (state.Holds == nil || cached.readinessStamp != version.readinessStamp) {
		err = tx.readReadiness(state)
	}
	if err != nil {
		return nil, err
	}
	state.JudgeEmbargoes(tx.now)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.version, c.state, c.revisions = version, state, revisions
	return state, nil
}

type itemRow struct {
	id          model.ItemID
	draft, live model.RevisionID
	deleted     bool
	binnedAs    map[string]string
}

// items lists those that have been saved since a revision.
func (tx *tx) items(since model.RevisionID) ([]itemRow, error) {
	return all(tx, func(r *itemRow) []any { return []any{&r.id, &r.draft, &r.live, &r.deleted, fromJSON{&r.binnedAs}} },
		`SELECT id, revision_id, ifnull(live_revision_id, 0), deleted, binned_as FROM items
			WHERE revision_id > ?`, since)
}

func (c *stateCache) readState(tx *tx) (*model.State, map[model.RevisionID]model.Revision, error) {
	items, err := tx.items(0)
	if err != nil {
		return nil, nil, err
	}
	ids := make([]model.RevisionID, 0, len(items))
	for _, it := range items {
		ids = append(ids, it.draft)
		if it.live != it.draft {
			ids = append(ids, it.live)
		}
	}
	revisions, err := c.load(tx, ids)
	if err != nil {
		return nil, nil, err
	}
	state := &model.State{
		Drafts: make(model.Snapshot, len(items)), Live: make(model.Snapshot, len(items)),
		Bin: map[model.ItemID]model.RevisionID{}, Binned: map[model.ItemID]model.Item{},
	}
	for _, it := range items {
		it.placeDraft(state, revisions[it.draft])
		if it.live != 0 {
			state.Live.Put(revisions[it.live])
		}
	}
	return state, revisions, nil
}

// updateDrafts is readState for when only drafts have changed, which is after every autosave.
func (tx *tx) updateDrafts(
	old *model.State, known map[model.RevisionID]model.Revision, since model.RevisionID,
) (*model.State, map[model.RevisionID]model.Revision, error) {
	items, err := tx.items(since)
	if err != nil {
		return nil, nil, err
	}
	var ids []model.RevisionID
	for _, it := range items {
		ids = append(ids, it.draft)
	}
	loaded, err := tx.revisions(ids)
	if err != nil {
		return nil, nil, err
	}
	state := new(*old)
	state.Drafts, state.Bin, state.Binned = maps.Clone(old.Drafts), maps.Clone(old.Bin), maps.Clone(old.Binned)
	known = maps.Clone(known)
	for _, it := range items {
		if replaced := old.Head(it.id); replaced != it.live {
			delete(known, replaced)
		}
		known[it.draft] = loaded[it.draft]
		it.placeDraft(state, loaded[it.draft])
	}
	return state, known, nil
}

func (it itemRow) placeDraft(state *model.State, draft model.Revision) {
	state.Drafts.Put(draft)
	delete(state.Bin, it.id)
	delete(state.Binned, it.id)
	if it.deleted {
		state.Bin[it.id], state.Binned[it.id] = it.draft, model.Item{ID: it.id, Values: it.binnedAs}
	}
}
