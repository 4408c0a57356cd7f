// Package backup takes the server's daily backups, and keeps their number bounded.
package backup

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

const (
	interval      = 24 * time.Hour
	checkInterval = 10 * time.Minute
	dailyPrefix   = "imprint-"
)

// Keeper looks after the backups in a store's backup folder.
type Keeper struct {
	Store *db.Store
	// Keep is how many to keep of the daily backups, and of those taken before a migration.
	Keep int
	// Offsite also gets each daily backup. It may be nil; OffsiteName says where it is.
	Offsite     bucket.Bucket
	OffsiteName string
	Log         *slog.Logger

	taking sync.Mutex
	mu     sync.Mutex
	fault  model.Message
}

// File is one backup in the folder.
type File struct {
	Name    string
	TakenAt time.Time
	Bytes   int64
}

// parseName recognises only the names that Imprint gives, so no other file is ever deleted.
func parseName(name string) (prefix string, at time.Time, ok bool) {
	for _, prefix := range []string{dailyPrefix, "before-migration-"} {
		if at, err := time.Parse(db.BackupTimeLayout+".db", strings.TrimPrefix(name, prefix)); err == nil && strings.HasPrefix(name, prefix) {
			return prefix, at, true
		}
	}
	return "", time.Time{}, false
}

// Files lists the backups, newest first.
func (k *Keeper) Files() ([]File, error) {
	entries, err := os.ReadDir(k.Store.BackupDir())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []File
	for _, entry := range entries {
		_, at, ours := parseName(entry.Name())
		if info, err := entry.Info(); ours && err == nil {
			files = append(files, File{Name: entry.Name(), TakenAt: at, Bytes: info.Size()})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return b.TakenAt.Compare(a.TakenAt) })
	return files, model.Caused(err, model.Say("The folder %s cannot be read. Check its permissions.", k.Store.BackupDir()))
}

// Fault says why the last backup failed, if it did.
func (k *Keeper) Fault() model.Message {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.fault
}

// Run calls Tick until ctx ends.
func (k *Keeper) Run(ctx context.Context) {
	for {
		if err := k.Tick(ctx); err != nil && ctx.Err() == nil {
			k.Log.Error("the backup failed", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(checkInterval):
		}
	}
}

// Tick takes a backup if the last is a day old, and finishes an off-site copy that failed.
func (k *Keeper) Tick(ctx context.Context) error { return k.take(ctx, model.Clock(), interval) }

// Take takes a backup now.
func (k *Keeper) Take(ctx context.Context, actor model.Actor) error {
	return k.take(ctx, actor, time.Second)
}

func (k *Keeper) take(ctx context.Context, actor model.Actor, maxAge time.Duration) (err error) {
	k.taking.Lock()
	defer k.taking.Unlock()
	defer func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		if k.fault = (model.Message{}); err != nil {
			k.fault = model.MessageOf(err)
		}
	}()
	k.Store.SweepBackupDir()
	files, err := k.Files()
	if err != nil {
		return err
	}
	now := k.Store.Now().UTC()
	// The newest by name may be from a time when the clock was wrong.
	recent := func(f File) bool { return strings.HasPrefix(f.Name, dailyPrefix) && now.Sub(f.TakenAt).Abs() < maxAge }
	if i := slices.IndexFunc(files, recent); i >= 0 {
		return k.copyOffsite(ctx, files[i].Name)
	}
	name := dailyPrefix + now.Format(db.BackupTimeLayout) + ".db"
	if err := k.Store.Backup(ctx, filepath.Join(k.Store.BackupDir(), name)); err != nil {
		return err
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	for _, old := range k.surplus(names, name) {
		if err := os.Remove(filepath.Join(k.Store.BackupDir(), old)); err != nil {
			return model.Caused(err, model.Say("The old backup %s could not be removed. Check the folder's permissions.", old))
		}
	}
	return errors.Join(k.Store.Audit(ctx, actor, model.BackedUp, name, ""), k.copyOffsite(ctx, name))
}

// surplus picks the names past the number to keep of each sort. The fresh daily backup always stays.
func (k *Keeper) surplus(names []string, fresh string) []string {
	var old []string
	seen := map[string]int{dailyPrefix: 1}
	for _, name := range slices.Backward(slices.Sorted(slices.Values(names))) {
		if prefix, _, ours := parseName(name); ours && name != fresh {
			if seen[prefix]++; seen[prefix] > max(k.Keep, 1) {
				old = append(old, name)
			}
		}
	}
	return old
}

func (k *Keeper) copyOffsite(ctx context.Context, name string) error {
	if k.Offsite == nil {
		return nil
	}
	names, err := k.Offsite.List(ctx, dailyPrefix)
	if err == nil && !slices.Contains(names, name) {
		var body []byte
		if body, err = os.ReadFile(filepath.Join(k.Store.BackupDir(), name)); err == nil {
			err = k.Offsite.Put(ctx, name, body, bucket.Meta{ContentType: "application/vnd.sqlite3", CacheControl: "no-store"})
		}
		for _, old := range k.surplus(names, name) {
			if err == nil {
				err = k.Offsite.Delete(ctx, old)
			}
		}
	}
	if err != nil {
		return model.Caused(err, model.Say("The backup could not be copied to %s. Check that place, and the keys for it.", k.OffsiteName))
	}
	return nil
}
