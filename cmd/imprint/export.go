package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

type exportCommand struct {
	File string `arg:"" optional:"" help:"Where to write. Without it, standard output."`
	dataFlag
}

func (exportCommand) Help() string {
	return example("The file holds all content, images included, but no users, API versions or hosting.", "imprint export site.json")
}

func (c exportCommand) Run(p *process) error {
	return c.withState(p, func(store *db.Store, state *model.State) error {
		return writeExport(p, c.File, func(w io.Writer) error {
			return transfer.ExportContent(w, state.Drafts, func(hash string) ([]byte, error) { return store.File(p.ctx, hash) })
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
	var out bytes.Buffer
	if err := export(&out); err != nil {
		return err
	}
	if err := os.WriteFile(path, out.Bytes(), 0o600); err != nil {
		return fmt.Errorf("%w: choose a folder that exists and that you can write to", err)
	}
	p.printf("Wrote %s.\n", path)
	return nil
}
