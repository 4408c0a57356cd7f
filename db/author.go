package db

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// savesInChanges starts a query with the saves that each change covers. It takes the changes as JSON.
// The saves before a discard do not count, if that left what is live now and no text has been brought back since.
// Unless materialized, the last discard is sought again for each save.
const savesInChanges = `WITH
	changes AS (SELECT value ->> 'item' AS item, value ->> 'from' AS live, value ->> 'to' AS draft FROM json_each(?1)),
	spans AS MATERIALIZED (SELECT item, draft, ifnull((SELECT max(id) FROM revisions discard
		WHERE item_id = item AND id > live AND id < draft AND action = '` + string(model.Discarded) + `'
			AND digest = ifnull((SELECT digest FROM revisions WHERE id = live), '')
			AND NOT EXISTS (SELECT 1 FROM revisions WHERE item_id = item AND id > discard.id AND id <= draft
				AND action IN ('` + string(model.Restored) + `', '` + string(model.ImportUndone) + `'))), live) AS since
		FROM changes),
	saves AS (SELECT revisions.* FROM spans CROSS JOIN revisions ON item_id = item AND id > since AND id <= draft) `

// Writers lists, for each change, who saved it and through which token.
func (s *Store) Writers(ctx context.Context, changes []model.Change) (map[model.ItemID][]model.Author, error) {
	return read(ctx, s, func(tx *tx) (map[model.ItemID][]model.Author, error) {
		writers := map[model.ItemID][]model.Author{}
		var item model.ItemID
		var writer model.Author
		return writers, tx.each([]any{&item, &writer.Name, &writer.Via},
			func() { writers[item] = append(writers[item], writer) },
			savesInChanges+`SELECT DISTINCT item_id, author, via FROM saves`, toJSON(changes))
	})
}

// Authors is Writers, with the names alone.
func (s *Store) Authors(ctx context.Context, changes []model.Change) (map[model.ItemID][]string, error) {
	writers, err := s.Writers(ctx, changes)
	authors := make(map[model.ItemID][]string, len(writers))
	for item, each := range writers {
		for _, writer := range each {
			if !slices.Contains(authors[item], writer.Name) {
				authors[item] = append(authors[item], writer.Name)
			}
		}
	}
	return authors, err
}

// Part is how much of a change one user wrote, also through their tokens.
type Part int

// The parts.
const (
	NoPart Part = iota
	SomePart
	Whole
)

// PartsOf says how much of each change a user wrote.
func (s *Store) PartsOf(ctx context.Context, user model.Actor, changes []model.Change) (map[model.ItemID]Part, error) {
	return read(ctx, s, func(tx *tx) (map[model.ItemID]Part, error) { return tx.partsOf(user, changes) })
}

// partsOf does not count a save that only confirmed a translation. An older save knows its author by address alone.
func (tx *tx) partsOf(user model.Actor, changes []model.Change) (map[model.ItemID]Part, error) {
	parts := map[model.ItemID]Part{}
	var item model.ItemID
	var part Part
	return parts, tx.each([]any{&item, &part}, func() { parts[item] = part },
		savesInChanges+`SELECT item_id, max(own) + min(own) FROM (
			SELECT item_id, ifnull(user_id = ?2, author = ?3) AS own FROM saves
			WHERE digest IS NOT (SELECT digest FROM revisions
			WHERE item_id = saves.item_id AND id < saves.id ORDER BY id DESC LIMIT 1))
		GROUP BY item_id`, toJSON(changes), user.UserID, user.Name)
}
