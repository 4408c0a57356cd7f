package db

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// MoveIn is Import for an old site. The move holds only the items that differ from those that Moves gave.
func (s *Store) MoveIn(
	ctx context.Context, actor model.Actor, source string, batch model.Batch, move model.Move,
) (changed int, err error) {
	if err := s.storeFiles(ctx, actor, batch); err != nil {
		return 0, err
	}
	err = s.write(ctx, func(tx *tx) error {
		var id int64
		id, changed, err = tx.applyImport(actor, source, batch)
		if err != nil {
			return err
		}
		if id == 0 { // No draft changed, but what is left to do may have.
			id, err = one(tx, scalar[int64], selectLatestMove+` AND m.site = ?`, move.Site)
		}
		if err != nil || id == 0 {
			return err
		}
		return tx.storeMove(id, move)
	})
	return changed, err
}

const selectLatestMove = `SELECT ifnull(max(m.import_id), 0) FROM moves m JOIN imports i ON i.id = m.import_id
	WHERE NOT i.undone`

// LatestMove is the import of the last move that has not been undone, or zero.
func (s *Store) LatestMove(ctx context.Context) (int64, error) {
	return read(ctx, s, func(tx *tx) (int64, error) { return one(tx, scalar[int64], selectLatestMove) })
}

func (tx *tx) storeMove(id int64, move model.Move) error {
	if move.Site == 0 {
		move.Site = id
	}
	toDos, err := pack([]byte(toJSON(move.ToDos)), nil)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO moves VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET about = ?3, to_dos = ?4`,
		id, move.Site, toJSON(move), toDos)
	if err != nil {
		return err
	}
	for _, moved := range move.Items {
		document, err := pack([]byte(toJSON(moved)), nil)
		if err != nil {
			return err
		}
		err = tx.exec(`INSERT OR REPLACE INTO moved_items VALUES (?, ?, ?)`, id, moved.Item.ID, document)
		if err != nil {
			return err
		}
	}
	return nil
}

// Moves lists the old sites that have been moved in, each with its items as it last gave them.
// Of a move that was undone, only the items count that outlived the undo.
func (s *Store) Moves(ctx context.Context) ([]model.Move, error) {
	return read(ctx, s, func(tx *tx) ([]model.Move, error) {
		moves, err := all(tx, func(m *model.Move) []any { return []any{&m.Site, fromJSON{m}} },
			`SELECT site, about FROM moves
			WHERE import_id IN (SELECT max(import_id) FROM moves GROUP BY site) ORDER BY import_id DESC`)
		for i := range moves {
			moves[i].Items, err = tx.movedItems(moves[i].Site)
			if err != nil {
				return nil, err
			}
		}
		return moves, err
	})
}

func (tx *tx) movedItems(site int64) ([]model.MovedItem, error) {
	var (
		id       model.ItemID
		document []byte
	)
	latest := map[model.ItemID][]byte{}
	err := tx.each([]any{&id, &document}, func() { latest[id] = document },
		`SELECT d.item_id, d.document
		FROM moved_items d JOIN moves m USING (import_id) JOIN imports i ON i.id = m.import_id
		LEFT JOIN items ON items.id = d.item_id
		WHERE m.site = ? AND (NOT i.undone OR NOT items.deleted AND d.item_id NOT IN (SELECT value FROM json_each(?)))
		ORDER BY i.undone DESC, m.import_id`, site, toJSON(model.FixedIDs()))
	items := make([]model.MovedItem, len(latest))
	for i, id := range slices.Sorted(maps.Keys(latest)) {
		err = errors.Join(err, unpackJSON(latest[id], &items[i]))
	}
	return items, err
}

func unpackJSON(packed []byte, into any) error {
	data, err := unpack(packed, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
