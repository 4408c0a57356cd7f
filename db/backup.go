package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	// BackupTimeLayout puts a time into a backup's name, so that names sort by age.
	BackupTimeLayout = "20060102-150405"
	// CompressedSuffix ends the name of a backup that is compressed with gzip.
	CompressedSuffix = ".gz"
	applicationID    = 0x494d5052
	partialPattern   = ".partial-*"
)

// BackupDir is where Imprint keeps the backups that it takes by itself.
func (s *Store) BackupDir() string { return filepath.Join(s.dir, "backups") }

// Backup writes a consistent, verified copy of the database while others keep writing.
// The file appears whole or not at all, and never replaces another. CompressedSuffix in its name compresses it.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists: choose another name, or remove it first", path)
	}
	return writeWhole(path, func(partial string) error {
		if !strings.HasSuffix(path, CompressedSuffix) {
			return s.copyVerified(ctx, partial)
		}
		plain := partial + "-plain"
		defer func() { _ = os.Remove(plain) }()
		if err := makePrivate(plain); err != nil {
			return backupUnwritten(err)
		}
		if err := s.copyVerified(ctx, plain); err != nil {
			return err
		}
		return backupUnwritten(copyFile(plain, partial, compress))
	})
}

func backupUnwritten(cause error) error {
	return model.Caused(cause, model.Say("The backup could not be written. Check that there is room on the disk."))
}

func (s *Store) copyVerified(ctx context.Context, path string) error {
	if _, err := s.reader.ExecContext(ctx, `VACUUM INTO ?`, path); err != nil {
		return backupUnwritten(err)
	}
	if err := dropRenderingsFrom(ctx, path); err != nil {
		return backupUnwritten(err)
	}
	failed := model.Say("The copy failed its check, so it was not kept. Run `imprint check`.")
	return model.Caused(verifyFile(ctx, path), failed)
}

func compress(to io.Writer, from io.Reader) error {
	packer := gzip.NewWriter(to)
	_, err := io.Copy(packer, from)
	return errors.Join(err, packer.Close())
}

// SweepBackupDir removes what killed backups left, each as large as the database. A recent one may still be running.
func (s *Store) SweepBackupDir() {
	names, _ := fs.Glob(os.DirFS(s.BackupDir()), partialPattern) // The pattern is sound.
	for _, name := range names {
		path := filepath.Join(s.BackupDir(), name)
		if info, err := os.Stat(path); err == nil && s.now().Sub(info.ModTime()) > time.Hour {
			_ = os.Remove(path) // The next sweep tries again.
		}
	}
}

// writeWhole lets fill write a private temporary file, then gives it its name durably.
func writeWhole(path string, fill func(partial string) error) error {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return model.Caused(err, model.Say("Imprint cannot write to %s. Choose a folder that it can write to.", dir))
	}
	file, err := os.CreateTemp(dir, partialPattern)
	if err != nil {
		return model.Caused(err, model.Say("Imprint cannot write to %s. Choose a folder that it can write to.", dir))
	}
	defer func() { _ = os.Remove(file.Name()) }()
	if err := errors.Join(fill(file.Name()), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // Windows cannot sync a folder.
		_ = folder.Close()
	}
	return nil
}

// verifyFile checks that a closed file is a whole Imprint database that this binary can open.
func verifyFile(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return withFile(ctx, path, "mode=ro&immutable=1", time.Time{}, func(tx *tx) error {
		header, err := one(tx, func(h *[2]int64) []any { return []any{&h[0], &h[1]} },
			`SELECT application_id, page_count * page_size
			FROM pragma_application_id, pragma_page_count, pragma_page_size`)
		switch {
		case err != nil:
			return fmt.Errorf("it is cut off, damaged or not a database (%w)", err)
		case header[0] != applicationID:
			return errors.New("it is not an Imprint database")
		case header[1] != info.Size():
			return fmt.Errorf("it is cut off: it has %d of its %d bytes", info.Size(), header[1])
		}
		version, err := one(tx, scalar[int64], `SELECT max(version_id) FROM goose_db_version`)
		if err == nil && version > schemaVersion() {
			return newerThanBinary(version)
		}
		damage, err := tx.structuralDamage()
		if err != nil {
			return fmt.Errorf("it is damaged (%w)", err)
		} else if len(damage) > 0 {
			return fmt.Errorf("it is damaged (%s)", damage[0])
		}
		return nil
	})
}

// withFile runs one transaction on a database that no Store has open.
func withFile(ctx context.Context, path, parameters string, now time.Time, work func(*tx) error) (err error) {
	pool, err := connect(path, parameters)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	var begun *sql.Tx
	begun, err = pool.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("it is cut off, damaged or not a database (%w)", err)
	}
	if err := work(&tx{ctx: ctx, sql: begun, now: now}); err != nil {
		_ = begun.Rollback()
		return err
	}
	return begun.Commit()
}
