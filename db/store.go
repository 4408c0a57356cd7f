// Package db is the store: one SQLite file, and all the SQL that touches it.
// Each exported method is one transaction, apart from the parts of files, which have one each.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // The driver.

	"github.com/imprint-cms/imprint/db/memo"
	"github.com/imprint-cms/imprint/db/model"
)

const (
	// FileName is the database's name in the data folder.
	FileName = "imprint.db"
	// Every open store shares a lock on this file, so that a restore can tell that it is in use.
	inUseLockName = "open.lock"
	maxReaders    = 8
	// busyMillis is how long SQLite itself waits for a lock.
	busyMillis = "30000"
)

// Options say how to open a store.
type Options struct {
	// Create makes the folder and the database if they are missing.
	Create bool
	// Now replaces the clock.
	Now func() time.Time
	// Notify, which may be nil, is told of a long upgrade, and of space that could not be given back.
	Notify func(string)
}

// Store is safe for concurrent use, also beside other processes.
type Store struct {
	dir    string
	writer *sql.DB
	reader *sql.DB
	inUse  *flock.Flock
	now    func() time.Time
	notify func(string)
	cache  stateCache
	toDos  memo.Last[string, []model.ToDo]
}

// Open opens the database in a data folder and migrates it, after a backup if it has data.
func Open(ctx context.Context, dir string, options Options) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, FileName)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !options.Create {
		return nil, fmt.Errorf("there is no database in %s: name the right folder with --data, or start a site with `imprint serve`", dir)
	} else if err == nil && info.Size() == 0 && !options.Create { // SQLite would take it for a new database.
		return nil, fmt.Errorf("%s is empty: bring a backup back with `imprint restore`, or start a site with `imprint serve`", path)
	}
	s := &Store{dir: dir, now: options.Now, notify: options.Notify, inUse: newInUseLock(dir)}
	if s.notify == nil {
		s.notify = func(string) {}
	}
	if s.now == nil {
		s.now = time.Now
	}
	if err := s.connect(path); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, s.explain(err)), s.Close())
	}
	return s, nil
}

func newInUseLock(dir string) *flock.Flock {
	return flock.New(filepath.Join(dir, inUseLockName), flock.SetPermissions(0o600))
}

func (s *Store) connect(path string) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return unwritable(s.dir, err)
	}
	if locked, err := s.inUse.TryRLock(); err != nil {
		return unwritable(s.dir, err)
	} else if !locked {
		return fmt.Errorf("a restore is running in %s: wait for it to finish", s.dir)
	}
	if err := makePrivate(path); err != nil {
		return unwritable(s.dir, err)
	}
	var err error
	// Taking the write lock at BEGIN makes writers queue, where a later upgrade would fail.
	s.writer, err = connect(path, "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)"+
		// Otherwise the journal stays as large as the largest import ever was.
		"&_pragma=journal_size_limit(16777216)")
	if err != nil {
		return err
	}
	s.writer.SetMaxOpenConns(1)
	s.reader, err = connect(path, "mode=ro")
	if err != nil {
		return err
	}
	s.reader.SetMaxOpenConns(maxReaders)
	s.reader.SetMaxIdleConns(maxReaders)
	return nil
}

// makePrivate creates the file for its owner alone; SQLite gives its journal the same mode.
// It never opens one that exists: closing it would drop this process's SQLite locks.
func makePrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		return file.Close()
	}
	info, statErr := os.Stat(path)
	if statErr != nil {
		return err
	}
	if info.Mode().Perm()&0o077 != 0 {
		_ = os.Chmod(path, info.Mode().Perm()&0o700) // Someone else's file keeps the mode they chose.
	}
	return nil
}

func connect(path, parameters string) (*sql.DB, error) {
	if err := registerPack(); err != nil {
		return nil, err
	}
	uri := url.URL{Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return sql.Open("sqlite", "file://"+uri.EscapedPath()+"?_pragma=busy_timeout("+busyMillis+")&"+parameters)
}

// Close ends the store's use of the data folder.
func (s *Store) Close() error {
	var errs []error
	// The writer goes last, because only it can fold the journal into the file.
	for _, pool := range []*sql.DB{s.reader, s.writer} {
		if pool != nil {
			errs = append(errs, pool.Close())
		}
	}
	return errors.Join(append(errs, s.inUse.Close())...)
}

// Dir is the data folder's absolute path.
func (s *Store) Dir() string { return s.dir }

// Now is the store's clock, which everything built on the store shares.
func (s *Store) Now() time.Time { return s.now() }

// ErrNotFound means that what was asked for does not exist.
var ErrNotFound error = notFound{}

type notFound struct{}

func (n notFound) Error() string { return n.Unwrap().Error() }
func (notFound) Unwrap() error {
	return model.Say("There is nothing at this address. It may have been removed.")
}
