package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/db/model"
)

// Apply stores a batch whole or not at all, and logs each item under action.
func (s *Store) Apply(ctx context.Context, actor model.Actor, action model.Action, batch model.Batch) error {
	return s.write(ctx, func(tx *tx) error {
		_, err := tx.apply(actor, action, batch, func(it model.Item) error { return tx.auditItem(actor, action, it) })
		return err
	})
}

// apply returns the changes that it made, and calls each for every changed item.
func (tx *tx) apply(actor model.Actor, action model.Action, batch model.Batch, each func(model.Item) error) ([]model.Change, error) {
	for hash, bytes := range batch.Files {
		if err := tx.exec(`INSERT OR IGNORE INTO files VALUES (?, ?)`, hash, bytes); err != nil {
			return nil, err
		}
	}
	var changes []model.Change
	for _, edit := range batch.Edits {
		current, err := tx.draft(edit.Item.ID)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return nil, err
		}
		if current.ID != edit.From {
			return nil, tx.movedOn(current)
		}
		saved, err := tx.revise(actor, action, current, edit)
		if err != nil {
			return nil, err
		}
		if saved.ID == current.ID {
			continue
		}
		changes = append(changes, model.Change{Item: edit.Item.ID, From: current.ID, To: saved.ID})
		if err := each(edit.Item); err != nil {
			return nil, err
		}
	}
	return changes, tx.checkCounts()
}

func (tx *tx) checkCounts() error {
	for kind, limit := range map[model.Kind]int{model.KindPage: model.MaxPages, model.KindService: model.MaxServices} {
		// Only added items count, and only they have an id this long.
		count, err := one(tx, scalar[int], `SELECT count(*) FROM items WHERE id GLOB ? AND length(id) > 32 AND NOT deleted`, string(kind)+"-*")
		switch {
		case err != nil:
			return err
		case count > limit && kind == model.KindPage:
			return model.Say("A site can have up to %d pages. Delete some first.", limit)
		case count > limit:
			return model.Say("A site can have up to %d services. Delete some first.", limit)
		}
	}
	return nil
}

// Import is Apply for a batch that UndoImport can take back. It returns the number of items changed.
func (s *Store) Import(ctx context.Context, actor model.Actor, source string, batch model.Batch) (changed int, err error) {
	err = s.write(ctx, func(tx *tx) error {
		changes, err := tx.apply(actor, model.Imported, batch, func(model.Item) error { return nil })
		if changed = len(changes); err != nil || changed == 0 {
			return err
		}
		err = tx.exec(`INSERT INTO imports (source, author, imported_at, changes) VALUES (?, ?, ?, ?)`, source, actor.Name, tx.now.UnixMilli(), toJSON(changes))
		if err != nil {
			return err
		}
		return tx.audit(actor, model.Imported, source, fmt.Sprintf("items: %d", changed))
	})
	return changed, err
}

const selectImports = `SELECT id, source, author, imported_at, changes, undone FROM imports `

func importColumns(i *model.Import) []any {
	return []any{&i.ID, &i.Source, &i.Author, millis{&i.At}, fromJSON{&i.Changes}, &i.Undone}
}

// Imports lists the latest imports, newest first.
func (s *Store) Imports(ctx context.Context) ([]model.Import, error) {
	return read(ctx, s, func(tx *tx) ([]model.Import, error) {
		return all(tx, importColumns, selectImports+`ORDER BY id DESC LIMIT 5`)
	})
}

// UndoImport takes an import back. Whatever someone has typed over it since stays.
func (s *Store) UndoImport(ctx context.Context, actor model.Actor, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		imported, err := one(tx, importColumns, selectImports+`WHERE id = ?`, id)
		if err != nil || imported.Undone {
			return err
		}
		var batch model.Batch
		for _, change := range imported.Changes {
			edit, err := tx.reverse(change)
			if err != nil {
				return err
			}
			batch.Edits = append(batch.Edits, edit)
		}
		if _, err := tx.apply(actor, model.ImportUndone, batch, func(model.Item) error { return nil }); err != nil {
			return err
		}
		if err := tx.exec(`UPDATE imports SET undone = 1 WHERE id = ?`, id); err != nil {
			return err
		}
		return tx.audit(actor, model.ImportUndone, imported.Source, "")
	})
}

func (tx *tx) reverse(change model.Change) (model.Edit, error) {
	current, err := tx.draft(change.Item)
	if err != nil {
		return model.Edit{}, err
	}
	revisions, err := tx.revisions([]model.RevisionID{change.From, change.To})
	if err != nil {
		return model.Edit{}, err
	}
	before, existed := revisions[change.From]
	if !existed {
		before = model.Revision{Item: model.NewItem(change.Item), Deleted: !change.Item.Fixed()}
	}
	switch {
	case current.ID == change.To:
		return model.Edit{From: current.ID, Item: before.Item, Delete: before.Deleted}, nil
	case current.Deleted || before.Deleted:
		return model.Edit{From: current.ID, Item: current.Item, Delete: current.Deleted}, nil
	}
	merged, _ := model.Merge(revisions[change.To].Item, before.Item, current.Item)
	for path, source := range before.Item.Stale {
		if merged.Values[path] == before.Item.Values[path] {
			merged.Stale[path] = source
		}
	}
	return model.Edit{From: current.ID, Item: merged}, nil
}

// File returns the bytes of one size of an image.
func (s *Store) File(ctx context.Context, hash string) ([]byte, error) {
	return read(ctx, s, func(tx *tx) ([]byte, error) {
		return one(tx, scalar[[]byte], `SELECT bytes FROM files WHERE hash = ?`, hash)
	})
}
