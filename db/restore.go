package db

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// Restore makes a backup the database of a data folder. It checks the file before it touches
// anything, and returns where it kept the database that it replaced, if there was one.
func Restore(ctx context.Context, dir, backup string, now time.Time) (kept string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if backup, err = filepath.Abs(backup); err != nil {
		return "", err
	}
	if info, err := os.Stat(backup + "-wal"); err == nil && info.Size() > 0 {
		return "", fmt.Errorf("%s is a database in use, with changes still in its journal: copy it with `imprint backup`, and restore that", backup)
	}
	if err := verifyFile(ctx, backup); err != nil {
		return "", fmt.Errorf("cannot restore %s: %w; nothing was replaced, so try another backup", backup, err)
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
		if err := copyFile(backup, partial); err != nil {
			return err
		}
		if err := withFile(ctx, partial, "", now, func(tx *tx) error { return tx.startOver(filepath.Base(backup)) }); err != nil {
			return err
		}
		kept, err = setAside(path, now)
		return err
	})
	return kept, err
}

// startOver ends whatever may have been revoked since the backup was taken.
func (tx *tx) startOver(name string) error {
	if err := tx.exec(`DELETE FROM sign_ins; DELETE FROM links`); err != nil {
		return err
	}
	if err := tx.exec(`UPDATE schedules SET state = ? WHERE state != ?`, model.Cancelled, model.Done); err != nil {
		return err
	}
	return errors.Join(
		tx.setOption(ClockPaused, "yes"),
		tx.setOption(CookieKey, rand.Text()+rand.Text()),
		tx.audit(model.CommandLine(), model.BackupRestored, name, ""),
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
			if dir, err = os.MkdirTemp(filepath.Dir(path), "replaced-"+now.UTC().Format(BackupTimeLayout)+"-"); err != nil {
				return "", err
			}
		}
		if err := os.Rename(path+suffix, filepath.Join(dir, FileName+suffix)); err != nil {
			return dir, err
		}
	}
	return dir, nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
