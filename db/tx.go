package db

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/imprint-cms/imprint/db/model"
)

// tx is a transaction with its context and its one reading of the clock.
type tx struct {
	ctx context.Context
	sql *sql.Tx
	now time.Time
}

func (s *Store) write(ctx context.Context, work func(*tx) error) error {
	return s.transact(ctx, s.writer, work)
}

// read runs work on one consistent view of the database.
func read[T any](ctx context.Context, s *Store, work func(*tx) (T, error)) (result T, err error) {
	err = s.transact(ctx, s.reader, func(tx *tx) error {
		result, err = work(tx)
		return err
	})
	return result, err
}

func (s *Store) transact(ctx context.Context, pool *sql.DB, work func(*tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	begun, err := begin(ctx, pool)
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = begun.Rollback() }() // Does nothing after a commit.
	if err := work(&tx{ctx: context.WithoutCancel(ctx), sql: begun, now: s.now()}); err != nil {
		return s.explain(err)
	}
	return s.explain(begun.Commit())
}

// longestWait is how long a writer waits for another process, such as a large import.
const longestWait = 10 * time.Minute

func begin(ctx context.Context, pool *sql.DB) (*sql.Tx, error) {
	for started := time.Now(); ; {
		// Transactions are short, and one cut off halfway costs its connection.
		begun, err := pool.BeginTx(context.WithoutCancel(ctx), nil)
		fault, failed := errors.AsType[*sqlite.Error](err)
		busy := failed && fault.Code()&0xff == sqlite3.SQLITE_BUSY
		if !busy || ctx.Err() != nil || time.Since(started) > longestWait {
			return begun, err
		}
		time.Sleep(10 * time.Millisecond) // SQLite has usually waited already, but need not have.
	}
}

// Unavailable is a fault of the disk or the file, not of what was being saved: the same save may work later.
type Unavailable struct{ model.Message }

// Unwrap lets the fault be shown like any other Message.
func (u Unavailable) Unwrap() error { return u.Message }

// explain turns the faults that an operator can fix into words that say how.
func (s *Store) explain(err error) error {
	fault, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch fault.Code() & 0xff {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return Unavailable{model.Say("The disk that holds %s is full or failing, so nothing was saved. Free some space and try again. (%s)", s.dir, fault.Error())}
	case sqlite3.SQLITE_BUSY:
		return Unavailable{model.Say("Another program is writing to the database, such as a large import, so nothing was saved. Try again when it has finished.")}
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return unwritable(s.dir, fault)
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return Unavailable{model.Say("The database in %s is damaged. Restore a backup with `imprint restore`. (%s)", s.dir, fault.Error())}
	}
	return err
}

func unwritable(dir string, cause error) error {
	return Unavailable{model.Say("Imprint cannot write to %s. Give its user write permission there, or choose another folder with --data. (%s)", dir, cause.Error())}
}

func (tx *tx) exec(query string, args ...any) error {
	_, err := tx.sql.ExecContext(tx.ctx, query, args...)
	return err
}

// execOne is exec for a statement that must find its row.
func (tx *tx) execOne(query string, args ...any) error {
	result, err := tx.sql.ExecContext(tx.ctx, query, args...)
	if err != nil {
		return err
	}
	if changed, err := result.RowsAffected(); err != nil || changed > 0 {
		return err
	}
	return ErrNotFound
}

func (tx *tx) insert(query string, args ...any) (int64, error) {
	result, err := tx.sql.ExecContext(tx.ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// each scans every row into columns, and calls visit after each.
func (tx *tx) each(columns []any, visit func(), query string, args ...any) error {
	rows, err := tx.sql.QueryContext(tx.ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

// all reads rows into values of T. The columns function lists where in a T each column goes.
func all[T any](tx *tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var found []T
	var row, zero T
	keep := func() {
		found = append(found, row)
		row = zero
	}
	err := tx.each(columns(&row), keep, query, args...)
	return found, err
}

// one is all for a single row, or ErrNotFound.
func one[T any](tx *tx, columns func(*T) []any, query string, args ...any) (T, error) {
	found, err := all(tx, columns, query, args...)
	if err == nil && len(found) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return *new(T), err
	}
	return found[0], nil
}

// scalar is the columns function for a query with one column.
func scalar[T any](value *T) []any { return []any{value} }

// millis scans Unix milliseconds, and NULL as the zero time.
type millis struct{ into *time.Time }

func (m millis) Scan(column any) error {
	if value, ok := column.(int64); ok {
		*m.into = time.UnixMilli(value).UTC()
	}
	return nil
}

// uncopied scans a blob, and NULL as nil. The driver gives each blob memory of its own, which database/sql would
// copy again: for a whole site's worth, that is felt.
type uncopied struct{ into *[]byte }

func (u uncopied) Scan(column any) error {
	*u.into, _ = column.([]byte)
	return nil
}

// fromJSON scans a JSON column, and NULL as nothing.
type fromJSON struct{ into any }

func (j fromJSON) Scan(column any) error {
	if text, ok := column.(string); ok {
		return json.Unmarshal([]byte(text), j.into)
	}
	return nil
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("db: %T is not plain data: %v", value, err))
	}
	return string(data)
}

// nullable stores a zero id as NULL.
func nullable[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}
