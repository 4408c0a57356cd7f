package backup

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/imprint-cms/imprint/publish/bucket"
)

// copyOffsite sends a backup, and the newest that was taken by hand, unless they are there.
func (k *Keeper) copyOffsite(ctx context.Context, name string) error {
	files, filesErr := k.Files()
	there, listErr := k.Offsite.List(ctx, dailyPrefix)
	if err := errors.Join(filesErr, listErr); err != nil {
		return err
	}
	wanted := []string{name}
	if i := slices.IndexFunc(files, func(f File) bool { return f.is(manualPrefix) }); i >= 0 {
		wanted = append(wanted, files[i].Name)
	}
	for _, name := range wanted {
		if slices.Contains(there, name) {
			continue
		}
		k.update(func(s *State) { s.Copying = true })
		if err := k.upload(ctx, name); err != nil {
			return err
		}
		there = append(there, name)
		for _, old := range k.surplus(there, name) {
			if err := k.Offsite.Delete(ctx, old); err != nil {
				return err
			}
		}
	}
	return nil
}

func (k *Keeper) upload(ctx context.Context, name string) error {
	file, err := os.Open(k.path(name))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return bucket.Streaming(k.Offsite).Upload(ctx, name, file, bucket.Meta{CacheControl: "no-store"})
}
