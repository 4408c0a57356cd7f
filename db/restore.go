package db

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/imprint-cms/imprint/db/model"
)

// Restore makes a backup the database of a data folder. It checks the file before it replaces
// anything, and returns where it kept the database that it replaced, if there was one.
func Restore(ctx context.Context, dir, backup string, now time.Time) (kept string, err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	backup, err = filepath.Abs(backup)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(backup + "-wal"); err == nil && info.Size() > 0 {
		return "", fmt.Errorf("%s is a database in use, with changes still in its journal: copy it with `imprint backup`, and restore that", backup)
	}
	refuse := func(cause error) error {
		return fmt.Errorf("cannot restore %s: %w; nothing was replaced, so try another backup", backup, cause)
	}
	if _, err := os.Stat(backup); err != nil {
		return "", fmt.Errorf("cannot restore: %w; nothing was replaced, so give the file's path (the server keeps its own in %s)", err, filepath.Join(dir, "backups"))
	}
	if _, absent := os.Stat(dir); errors.Is(absent, fs.ErrNotExist) {
		defer func() {
			if err != nil { // A refusal leaves no new folder behind.
				_ = os.Remove(filepath.Join(dir, inUseLockName))
				_ = os.Remove(dir)
			}
		}()
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", unwritable(dir, err)
	}
	inUse := newInUseLock(dir)
	if free, err := inUse.TryLock(); err != nil {
		return "", unwritable(dir, err)
	} else if !free {
		return "", fmt.Errorf("%s is in use by a running Imprint: stop the server, then restore", dir)
	}
	defer func() { _ = inUse.Close() }()

	path := filepath.Join(dir, FileName)
	err = writeWhole(path, func(partial string) error {
		if err := copyFile(backup, partial, unpackBackup); err != nil {
			return refuse(err)
		}
		if err := verifyFile(ctx, partial); err != nil {
			return refuse(err)
		}
		startOver := func(tx *tx) error { return tx.startOver(filepath.Base(backup)) }
		if err := withFile(ctx, partial, "", now, startOver); err != nil {
			return err
		}
		kept, err = setAside(path, now)
		return err
	})
	return kept, err
}

// startOver ends whatever may have been revoked since the backup was taken. The backup is not migrated yet,
// so it may have only the first schema's tables and columns.
func (tx *tx) startOver(name string) error {
	if err := tx.exec(`DELETE FROM sign_ins; DELETE FROM links`); err != nil {
		return err
	}
	hasTokens, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'tokens')`)
	if err == nil && hasTokens {
		err = tx.exec(`DELETE FROM tokens; UPDATE shares SET hash = NULL`)
	}
	if err != nil {
		return err
	}
	if err := tx.exec(`UPDATE schedules SET state = ? WHERE state != ?`, model.Cancelled, model.Done); err != nil {
		return err
	}
	return errors.Join(
		tx.keepInboxSecret(), // It needs the cookie key as it was.
		tx.setOption(ClockPaused, "yes"),
		tx.setOption(ClockExpected, ""),
		tx.setOption(InboxPlace, ""), // Or a rehearsal would take the real site's enquiries.
		tx.setOption(CookieKey, rand.Text()+rand.Text()),
		tx.exec(`INSERT INTO audit_log (at, actor, address, action, subject, detail) VALUES (?, ?, '', ?, ?, '')`,
			tx.now.UnixMilli(), model.CommandLine().Name, model.BackupRestored, name),
	)
}

// setAside moves a database and its journal, as they are: it may be too damaged to open.
func setAside(path string, now time.Time) (string, error) {
	var dir string
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if _, err := os.Stat(path + suffix); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if dir == "" {
			var err error
			dir, err = os.MkdirTemp(filepath.Dir(path), "replaced-"+now.UTC().Format(BackupTimeLayout)+"-")
			if err != nil {
				return "", err
			}
		}
		if err := os.Rename(path+suffix, filepath.Join(dir, FileName+suffix)); err != nil {
			return dir, err
		}
	}
	return dir, nil
}

// unpackBackup goes by the file's first bytes, since a download may have lost or changed its name.
func unpackBackup(to io.Writer, from io.Reader) error {
	source := bufio.NewReader(from)
	if start, _ := source.Peek(2); string(start) != "\x1f\x8b" {
		_, err := source.WriteTo(to)
		return err
	}
	unpacker, err := gzip.NewReader(source)
	if err == nil {
		_, err = io.Copy(to, unpacker)
	}
	if _, onDisk := errors.AsType[*fs.PathError](err); err != nil && !onDisk {
		return fmt.Errorf("it is cut off or damaged (%w)", err)
	}
	return err
}

func copyFile(from, to string, convert func(io.Writer, io.Reader) error) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(convert(target, source), target.Close())
}
