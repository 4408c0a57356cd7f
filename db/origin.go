package db

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/db/model"
)

// Bookmark names the moment of a state in this database's history, for DraftsAt.
// No other database takes it for its own.
func (s *Store) Bookmark(ctx context.Context, state *model.State) (string, error) {
	var newest model.RevisionID
	for id := range state.Drafts {
		newest = max(newest, state.Head(id))
	}
	for id := range state.Bin {
		newest = max(newest, state.Head(id))
	}
	return read(ctx, s, func(tx *tx) (string, error) { return tx.bookmark(newest) })
}

// A restored database gives the same numbers to other revisions, so the mark also says which one it means.
func (tx *tx) bookmark(revision model.RevisionID) (string, error) {
	identity, err := one(tx, scalar[string], `SELECT (SELECT value FROM options WHERE name = ?) ||
		ifnull((SELECT item_id || saved_at || digest FROM revisions WHERE id = ?), '')`, SiteID, revision)
	sum := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("%d-%x", revision, sum[:6]), err
}

// DraftsAt returns the drafts as they were at a bookmark, or nil if it is not one of this database's.
// It adds what the same file has brought in since, which is no one else's newer work.
func (s *Store) DraftsAt(ctx context.Context, bookmark string) (model.Snapshot, error) {
	var newest model.RevisionID
	_, _ = fmt.Sscanf(bookmark, "%d-", &newest) // Anything else fails the comparison below.
	return read(ctx, s, func(tx *tx) (model.Snapshot, error) {
		if own, err := tx.bookmark(newest); err != nil || own != bookmark {
			return nil, err
		}
		ids, idsErr := all(tx, scalar[model.RevisionID], `SELECT max(id) FROM revisions WHERE id <= ? GROUP BY item_id`,
			newest)
		revisions, loadErr := s.cache.load(tx, ids)
		drafts := make(model.Snapshot, len(ids))
		for _, revision := range revisions {
			drafts.Put(revision)
		}
		return drafts, errors.Join(idsErr, loadErr, tx.replayImports(bookmark, drafts))
	})
}

func (tx *tx) replayImports(bookmark string, drafts model.Snapshot) error {
	changes, err := all(tx, func(c *model.Change) []any { return []any{fromJSON{c}} },
		`SELECT c.value FROM imports i, json_each(i.changes) c WHERE i.bookmark = ? AND NOT i.undone ORDER BY i.id`,
		bookmark)
	for _, change := range changes {
		before, after, err := tx.endsOf(change)
		if err != nil {
			return err
		}
		origin, existed := drafts[change.Item]
		if !existed || origin.ID == before.ID {
			drafts.Put(after)
			continue
		}
		if !before.Deleted && !after.Deleted {
			origin.Item, _ = model.Merge(before.Item, after.Item, origin.Item)
			origin.Digest = origin.Item.Digest()
			drafts.Put(origin)
		}
	}
	return err
}

// EarlierDrafts returns, for each edit that would only put its item back to an earlier revision, that revision.
// A draft that the undoing of an import left is nobody's newer work.
func (s *Store) EarlierDrafts(ctx context.Context, edits []model.Edit) (model.Snapshot, error) {
	return read(ctx, s, func(tx *tx) (model.Snapshot, error) {
		var ids []model.RevisionID
		for _, edit := range edits {
			if edit.Delete || edit.From == 0 {
				continue
			}
			found, err := all(tx, scalar[model.RevisionID], `SELECT id FROM revisions
				WHERE item_id = ?1 AND id < ?2 AND digest = ?3
				AND (SELECT action FROM revisions WHERE id = ?2) != ?4 ORDER BY id DESC LIMIT 1`,
				edit.Item.ID, edit.From, edit.Item.Digest(), model.ImportUndone)
			if err != nil {
				return nil, err
			}
			ids = append(ids, found...)
		}
		revisions, err := tx.revisions(ids)
		earlier := model.Snapshot{}
		for _, revision := range revisions {
			earlier.Put(revision)
		}
		return earlier, err
	})
}
