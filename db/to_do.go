package db

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// ToDos lists what each old site's latest move left to do, done or not.
func (s *Store) ToDos(ctx context.Context) ([]model.ToDo, error) {
	return s.toDosWhere(ctx, func(model.ToDo) bool { return true })
}

// ToDosOf is ToDos for one item.
func (s *Store) ToDosOf(ctx context.Context, id model.ItemID) ([]model.ToDo, error) {
	return s.toDosWhere(ctx, func(toDo model.ToDo) bool { return toDo.Item == id })
}

func (s *Store) toDosWhere(ctx context.Context, wanted func(model.ToDo) bool) ([]model.ToDo, error) {
	return read(ctx, s, func(tx *tx) ([]model.ToDo, error) {
		packed, err := all(tx, scalar[[]byte],
			`SELECT to_dos FROM moves WHERE import_id IN (`+selectLatestMove+` GROUP BY m.site) ORDER BY site`)
		if err != nil || len(packed) == 0 {
			return nil, err
		}
		// Every save in the editor asks for them.
		every, err := s.toDos.Get(string(slices.Concat(packed...)), func() ([]model.ToDo, error) {
			return unpackToDos(packed)
		})
		if err != nil {
			return nil, err
		}
		var key string
		done := map[string]bool{}
		err = tx.each([]any{&key}, func() { done[key] = true }, `SELECT key FROM done_to_dos`)
		var toDos []model.ToDo
		for _, toDo := range every {
			if wanted(toDo) {
				toDo.Done = len(done) > 0 && done[toDo.Key()]
				toDos = append(toDos, toDo)
			}
		}
		return toDos, err
	})
}

func unpackToDos(packed [][]byte) ([]model.ToDo, error) {
	var every []model.ToDo
	for _, list := range packed {
		var toDos []model.ToDo
		if err := unpackJSON(list, &toDos); err != nil {
			return nil, err
		}
		every = append(every, toDos...)
	}
	return every, nil
}

// MarkToDos ticks things off by their keys, or puts them back on the list.
func (s *Store) MarkToDos(ctx context.Context, keys []string, done bool) error {
	return s.write(ctx, func(tx *tx) error {
		if done {
			return tx.exec(`INSERT OR IGNORE INTO done_to_dos SELECT value FROM json_each(?)`, toJSON(keys))
		}
		return tx.exec(`DELETE FROM done_to_dos WHERE key IN (SELECT value FROM json_each(?))`, toJSON(keys))
	})
}
