package db

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"github.com/imprint-cms/imprint/migrations"
)

const (
	slowUpgradeBytes = 50 << 20
	upgradeLockName  = "upgrade.lock"
	// vacuumDue is set by a migration that frees much of the file.
	vacuumDue Option = "vacuum_due"
)

func (s *Store) migrate(ctx context.Context) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, migrations.Files,
		goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, target, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > target:
		return newerThanBinary(current)
	case current < target:
		if err := s.upgrade(ctx, provider); err != nil {
			return err
		}
	}
	s.vacuumIfDue(ctx)
	if err := s.nameSite(ctx); err != nil {
		return err
	}
	if secret, err := s.Option(ctx, InboxSecret); err != nil || secret != "" {
		return err
	}
	return s.write(ctx, (*tx).keepInboxSecret)
}

func (s *Store) nameSite(ctx context.Context) error {
	if site, err := s.Option(ctx, SiteID); err != nil || site != "" {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`INSERT OR IGNORE INTO options VALUES (?, ?), (?, ?), (?, 'yes')`,
			SiteID, rand.Text(), CookieKey, rand.Text()+rand.Text(), DailyPrune)
	})
}

// upgrade can take minutes, so a second process waits for it. Each migration is one transaction, which a kill undoes.
func (s *Store) upgrade(ctx context.Context, provider *goose.Provider) error {
	if s.Disk().Database > slowUpgradeBytes {
		s.notify("Upgrading the database, which can take minutes. Stopping it loses nothing.")
	}
	lock := flock.New(filepath.Join(s.dir, upgradeLockName), flock.SetPermissions(0o600))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	current, target, err := provider.GetVersions(ctx)
	if err != nil || current >= target {
		return err
	}
	name := "before-migration-" + s.now().UTC().Format(BackupTimeLayout) + ".db" + CompressedSuffix
	backup := filepath.Join(s.BackupDir(), name)
	// A start that was killed within this second may have taken it.
	_, absent := os.Stat(backup)
	taking := current > 0 && absent != nil
	if taking {
		s.SweepBackupDir()
		if err := s.Backup(ctx, backup); err != nil {
			return fmt.Errorf("back up before upgrading: %w", err)
		}
	}
	_, err = provider.Up(ctx)
	// Nothing has changed, and a service that restarts would fill the disk with copies.
	if failure, ok := errors.AsType[*goose.PartialError](err); ok && len(failure.Applied) == 0 && taking {
		_ = os.Remove(backup)
	}
	return err
}

// vacuumIfDue gives free pages back to the disk. It needs room, so a failure waits for the next start.
func (s *Store) vacuumIfDue(ctx context.Context) {
	if due, _ := s.Option(ctx, vacuumDue); due == "" {
		return
	}
	_, err := s.writer.ExecContext(ctx, `VACUUM;
		DELETE FROM options WHERE name = 'vacuum_due';
		PRAGMA wal_checkpoint(TRUNCATE)`)
	if err != nil {
		s.notify(fmt.Sprintf("The database could not be shrunk, and the next start tries again. Check that there is room on the disk. (%v)", err))
	}
}

// schemaVersion is the version that this binary migrates to. Migrations are numbered from 1.
func schemaVersion() int64 {
	files, _ := fs.Glob(migrations.Files, "*.sql")
	return int64(len(files))
}

func newerThanBinary(version int64) error {
	return fmt.Errorf("a newer Imprint wrote this database (schema %d; this one knows %d): upgrade Imprint, or restore a backup from before the upgrade", version, schemaVersion())
}
