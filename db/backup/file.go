package backup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// Each sort of backup has a prefix, and is counted apart from the others.
const (
	dailyPrefix     = "imprint-"
	manualPrefix    = "imprint-manual-"
	migrationPrefix = "before-migration-"
)

// File is one backup in the folder.
type File struct {
	Name    string
	TakenAt time.Time
	Bytes   int64
}

func (f File) is(prefix string) bool {
	own, _, _ := parseName(f.Name)
	return own == prefix
}

func (k *Keeper) path(name string) string { return filepath.Join(k.Store.BackupDir(), name) }

// parseName recognises only the names that Imprint gives, so no other file is ever deleted.
func parseName(name string) (prefix string, at time.Time, ok bool) {
	for _, prefix := range []string{dailyPrefix, manualPrefix, migrationPrefix} {
		stamp, found := strings.CutPrefix(strings.TrimSuffix(name, db.CompressedSuffix), prefix)
		if at, err := time.Parse(db.BackupTimeLayout+".db", stamp); err == nil && found {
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
	message := model.Say("The folder %s cannot be read. Check its permissions.", k.Store.BackupDir())
	return files, model.Caused(err, message)
}

// surplus picks the names past the number to keep of each sort. The fresh backup always stays.
func (k *Keeper) surplus(names []string, fresh string) []string {
	var old []string
	freshPrefix, _, _ := parseName(fresh)
	seen := map[string]int{freshPrefix: 1}
	for _, name := range slices.Backward(slices.Sorted(slices.Values(names))) {
		if prefix, _, ours := parseName(name); ours && name != fresh {
			seen[prefix]++
			if seen[prefix] > max(k.Keep, 1) {
				old = append(old, name)
			}
		}
	}
	return old
}
