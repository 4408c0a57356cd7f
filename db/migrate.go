package db

import (
	"context"
	"crypto/rand"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/pressly/goose/v3"

	"github.com/imprint-cms/imprint/migrations"
)

func (s *Store) migrate(ctx context.Context) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, migrations.Files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, target, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > target:
		return newerThanBinary(current)
	case current > 0 && current < target:
		name := fmt.Sprintf("before-migration-%s.db", s.now().UTC().Format(BackupTimeLayout))
		if err := s.Backup(ctx, filepath.Join(s.BackupDir(), name)); err != nil {
			return fmt.Errorf("back up before upgrading: %w", err)
		}
	}
	if current < target {
		if _, err := provider.Up(ctx); err != nil {
			return err
		}
	}
	if site, err := s.Option(ctx, SiteID); err != nil || site != "" {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`INSERT OR IGNORE INTO options VALUES (?, ?), (?, ?)`, SiteID, rand.Text(), CookieKey, rand.Text()+rand.Text())
	})
}

// schemaVersion is the version that this binary migrates to. Migrations are numbered from 1.
func schemaVersion() int64 {
	files, _ := fs.Glob(migrations.Files, "*.sql")
	return int64(len(files))
}

func newerThanBinary(version int64) error {
	return fmt.Errorf("a newer Imprint wrote this database (schema %d; this one knows %d): upgrade Imprint, or restore a backup from before the upgrade", version, schemaVersion())
}
