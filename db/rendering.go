package db

import (
	"context"
	"time"
)

// EachRendering gives visit what KeepRenderings stored.
func (s *Store) EachRendering(ctx context.Context, visit func(name string, data []byte)) error {
	return s.transact(ctx, s.reader, func(tx *tx) error {
		var name string
		var data []byte
		columns := []any{&name, uncopied{&data}}
		return tx.each(columns, func() { visit(name, data) }, `SELECT name, data FROM renderings`)
	})
}

// KeepRenderings stores part of the render memory, by name.
func (s *Store) KeepRenderings(ctx context.Context, renderings map[string][]byte) error {
	return s.write(ctx, func(tx *tx) error {
		for name, data := range renderings {
			if err := tx.exec(`INSERT OR REPLACE INTO renderings VALUES (?, ?)`, name, data); err != nil {
				return err
			}
		}
		return nil
	})
}

// DropRenderingsExcept deletes all of the render memory that has another name.
func (s *Store) DropRenderingsExcept(ctx context.Context, names []string) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`DELETE FROM renderings WHERE name NOT IN (SELECT value FROM json_each(?) WHERE type = 'text')`,
			toJSON(names))
	})
}

// dropRenderingsFrom overwrites a copy's render memory with zeros, which a compressed backup has no room spent on.
func dropRenderingsFrom(ctx context.Context, path string) error {
	const parameters = "_pragma=journal_mode(OFF)&_pragma=secure_delete(1)"
	return withFile(ctx, path, parameters, time.Time{}, func(tx *tx) error {
		// A backup before an upgrade may be of an older schema.
		found, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'renderings')`)
		if err != nil || !found {
			return err
		}
		return tx.exec(`DELETE FROM renderings`)
	})
}
