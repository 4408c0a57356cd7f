package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

type exportCommand struct {
	File string `arg:"" optional:"" help:"Where to write. A name that ends in .zip gets an archive, with the images as files. Without it, standard output."`
	dataFlag
}

func (exportCommand) Help() string {
	return example("The file holds all content, images included, but no users, API versions or hosting.", "imprint export site.zip", "imprint export site.json")
}

func (c exportCommand) Run(p *process) error {
	return c.withState(p, func(store *db.Store, state *model.State) error {
		return writeExport(p, c.File, func(w io.Writer) error {
			if strings.EqualFold(filepath.Ext(c.File), ".zip") {
				open := func(hash string) (io.Reader, error) { return store.OpenFile(p.ctx, hash) }
				archive := transfer.Archive{Drafts: state.Drafts, At: store.Now(), OpenFile: open}
				return transfer.ExportArchive(w, archive)
			}
			read := func(hash string) ([]byte, error) { return store.File(p.ctx, hash) }
			return transfer.ExportContent(w, state.Drafts, read)
		})
	})
}

// writeExport touches the file only once the export has worked, so a failure leaves an earlier one whole.
func writeExport(p *process, path string, export func(io.Writer) error) error {
	if path == "" || path == "-" {
		return export(p.stdout)
	}
	if filepath.Base(path) == db.FileName {
		return fmt.Errorf("%s is the name of Imprint's database: choose another", path)
	}
	if err := replaceFile(path, export); err != nil {
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
			return fmt.Errorf("cannot write %s (%w): choose a folder that exists and that you can write to", path, err)
		}
		return err
	}
	p.printf("Wrote %s.\n", path)
	return nil
}

func replaceFile(path string, fill func(io.Writer) error) error {
	// A link, a pipe or a device is written through, not replaced.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
		if err != nil {
			return err
		}
		return errors.Join(fill(file), file.Close())
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".partial-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	if info, err := os.Stat(path); err == nil {
		_ = partial.Chmod(info.Mode()) // Some file systems have no modes.
	}
	if err := errors.Join(fill(partial), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}
