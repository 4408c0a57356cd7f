package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// Import is Apply for a batch that UndoImport can take back. It returns the number of items changed.
func (s *Store) Import(
	ctx context.Context, actor model.Actor, source string, batch model.Batch,
) (changed int, err error) {
	if err := s.storeFiles(ctx, actor, batch); err != nil {
		return 0, err
	}
	err = s.write(ctx, func(tx *tx) error {
		_, changed, err = tx.applyImport(actor, source, batch)
		return err
	})
	return changed, err
}

// applyImport returns the import's id, which is zero if it changed nothing.
func (tx *tx) applyImport(actor model.Actor, source string, batch model.Batch) (id int64, changed int, err error) {
	changes, err := tx.apply(actor, model.Imported, batch, model.ItemImported)
	if err != nil || len(changes) == 0 {
		return 0, 0, err
	}
	if err := tx.holdWhatComesBack(actor, batch); err != nil {
		return 0, 0, err
	}
	id, err = tx.insert(`INSERT INTO imports (source, author, via, imported_at, changes, bookmark)
		VALUES (?, ?, ?, ?, ?, ?)`,
		source, actor.Name, actor.Via, tx.now.UnixMilli(), toJSON(changes), batch.Bookmark)
	if err != nil {
		return 0, 0, err
	}
	return id, len(changes), tx.auditSaying(actor, model.Imported, source, model.Say("items: %d", len(changes)))
}

// holdWhatComesBack holds each new item whose namesake in the bin was held, and never went out.
// An export has no readiness, so it would otherwise bring that text back as ready.
func (tx *tx) holdWhatComesBack(actor model.Actor, batch model.Batch) error {
	var binned model.Item
	var wasHeld bool
	held := map[string]bool{}
	err := tx.each([]any{&binned.ID, fromJSON{&binned.Values}, &wasHeld},
		func() { held[binned.Key()], binned.Values = wasHeld, nil },
		`SELECT id, binned_as, EXISTS (SELECT 1 FROM holds WHERE item_id = i.id AND NOT lifted)
			OR ifnull(held_until >= last AND NOT EXISTS (SELECT 1 FROM release_changes WHERE revision_id = last), 0)
		FROM (SELECT *, (SELECT max(id) FROM revisions WHERE item_id = items.id AND id < items.revision_id) AS last
			FROM items WHERE deleted) i
		ORDER BY revision_id`)
	if err != nil {
		return err
	}
	for _, edit := range batch.Edits {
		if edit.From == 0 && !edit.Delete && held[edit.Item.Key()] {
			// The item is new, so any hold that it has came from this import.
			if err := tx.putHold(actor, edit.Item.ID, model.HeldAgain); err != nil {
				return err
			}
		}
	}
	return nil
}

const selectImports = `SELECT i.id, i.source, i.author, i.via, i.imported_at, i.changes, i.undone, ifnull(i.undoes, 0),
		ifnull(undo.id, 0), ifnull(undo.left_alone, 0)
	FROM imports i LEFT JOIN imports undo ON undo.undoes = i.id AND NOT undo.undone `

func importColumns(i *model.Import) []any {
	return []any{
		&i.ID, &i.Source, &i.Author, &i.Via, millis{&i.At}, fromJSON{&i.Changes}, &i.Undone, &i.Undoes,
		&i.Undo, &i.LeftAlone,
	}
}

// Imports lists the latest imports, newest first.
func (s *Store) Imports(ctx context.Context) ([]model.Import, error) {
	return read(ctx, s, func(tx *tx) ([]model.Import, error) {
		return all(tx, importColumns, selectImports+`WHERE i.undoes IS NULL ORDER BY i.id DESC LIMIT 10`)
	})
}
