package db

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Saves lists each of an item's revisions after one, oldest first.
func (s *Store) Saves(ctx context.Context, item model.ItemID, after model.RevisionID) ([]model.HistoryEntry, error) {
	saves, err := read(ctx, s, func(tx *tx) ([]model.HistoryEntry, error) {
		return all(tx, func(e *model.HistoryEntry) []any {
			return []any{&e.Revision, &e.Action, &e.Author, &e.Via, millis{&e.At}, &e.Release}
		}, `SELECT id, action, author, via, saved_at, ifnull((
				SELECT min(number) FROM release_changes JOIN releases ON releases.id = release_id
				WHERE revision_id = revisions.id), 0)
			FROM revisions WHERE item_id = ? AND id > ? ORDER BY id`, item, after)
	})
	for i := range saves {
		saves[i].Saves, saves[i].Previous = 1, after
		after = saves[i].Revision
	}
	return saves, err
}

// History lists an item's revisions, newest first, with each burst of autosaves as one.
func (s *Store) History(ctx context.Context, item model.ItemID) ([]model.HistoryEntry, error) {
	saves, err := s.Saves(ctx, item, 0)
	var history []model.HistoryEntry
	for _, save := range saves {
		if n := len(history) - 1; n >= 0 && sameBurst(history[n], save) {
			save.Action = history[n].Action
			save.Previous = history[n].Previous
			save.Saves = history[n].Saves + 1
			history = history[:n]
		}
		history = append(history, save)
	}
	slices.Reverse(history)
	return history, err
}

// A cut starts a new burst, so the text before it stands in the list.
func sameBurst(earlier, later model.HistoryEntry) bool {
	return earlier.Release == 0 && earlier.Action.IsEdit() && later.Action == model.Edited &&
		earlier.Author == later.Author && earlier.Via == later.Via && later.At.Sub(earlier.At) < burstGap
}

// LastUndeleted returns an item's draft or, if it is in the bin, the revision before that.
func (s *Store) LastUndeleted(ctx context.Context, item model.ItemID) (model.Revision, error) {
	id, err := read(ctx, s, func(tx *tx) (model.RevisionID, error) {
		return one(tx, scalar[model.RevisionID],
			`SELECT iif(deleted, (SELECT max(id) FROM revisions WHERE item_id = ?1 AND id < revision_id), revision_id)
			FROM items WHERE id = ?1`, item)
	})
	if err != nil {
		return model.Revision{}, err
	}
	return s.Revision(ctx, item, id)
}
