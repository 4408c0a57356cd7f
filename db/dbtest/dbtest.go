// Package dbtest makes stores that are quick to open.
package dbtest

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/imprint-cms/imprint/db"
)

// migrated is the file of a new database. The migrations cost more than many tests do, so they run once.
var migrated = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "imprint-migrated-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	store, err := db.Open(context.Background(), dir, db.Options{Create: true})
	if err != nil {
		return nil, err
	}
	if err := store.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, db.FileName))
})

// Open is db.Open, but a folder with no database gets a copy of one that is already migrated.
func Open(ctx context.Context, dir string, options db.Options) (*db.Store, error) {
	path := filepath.Join(dir, db.FileName)
	if _, err := os.Stat(path); err == nil || !options.Create {
		return db.Open(ctx, dir, options)
	}
	file, err := migrated()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(path, file, 0o600); err != nil {
		return nil, err
	}
	store, err := db.Open(ctx, dir, options)
	if err != nil {
		return nil, err
	}
	// Two copies must not pass for one site.
	secrets := map[db.Option]string{
		db.SiteID:      rand.Text(),
		db.CookieKey:   rand.Text() + rand.Text(),
		db.InboxSecret: rand.Text() + rand.Text(),
	}
	for option, value := range secrets {
		if err := store.SetOption(ctx, option, value); err != nil {
			return nil, errors.Join(err, store.Close())
		}
	}
	return store, nil
}
