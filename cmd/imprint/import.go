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

type importCommand struct {
	Source  string `arg:"" name:"file" help:"A content file, - for standard input, or the address of a site that serves the API."`
	Replace bool   `env:"-" help:"Also delete the services and pages that the file's lists lack."`
	DryRun  bool   `help:"Show what would change, and change nothing."`
	dataFlag
}

func (importCommand) Help() string {
	return example("Nothing is public until the next publish.", "imprint import site.json", "imprint import https://www.example.com")
}

func (c importCommand) Run(p *process) error {
	name := c.Source
	plan := func(drafts model.Snapshot) (transfer.Plan, error) { return transfer.PlanSite(p.ctx, c.Source, drafts) }
	if !strings.HasPrefix(c.Source, "http://") && !strings.HasPrefix(c.Source, "https://") {
		data, err := readImport(p, c.Source)
		if err != nil {
			return err
		}
		name = filepath.Base(c.Source)
		plan = func(drafts model.Snapshot) (transfer.Plan, error) {
			return transfer.PlanContent(data, drafts, c.Replace)
		}
	} else if c.Replace {
		return usageError{errors.New("--replace works with a content file, not with a site's address")}
	}

	// A refusal or a dry run must not leave a new, empty database behind.
	var planned *transfer.Plan
	if _, err := os.Stat(filepath.Join(c.dir(), db.FileName)); errors.Is(err, fs.ErrNotExist) {
		fresh, err := plan(model.Snapshot{})
		if err != nil {
			return notImported(c.Source, err)
		}
		if planned = &fresh; c.DryRun {
			c.report(p, fresh, model.Snapshot{})
			return nil
		}
	}
	return c.withStore(p, db.Options{Create: true}, func(store *db.Store) error {
		state, err := store.State(p.ctx)
		if err != nil {
			return err
		}
		if planned == nil {
			planned = &transfer.Plan{}
			*planned, err = plan(state.Drafts)
		}
		if err == nil && !c.DryRun {
			_, err = store.Import(p.ctx, model.CommandLine(), name, planned.Batch)
		}
		if err != nil {
			return notImported(c.Source, err)
		}
		c.report(p, *planned, state.Drafts)
		return nil
	})
}

func notImported(source string, err error) error {
	return fmt.Errorf("nothing was imported from %s: %w", source, err)
}

func (c importCommand) report(p *process, plan transfer.Plan, before model.Snapshot) {
	var lines []string
	for _, edit := range plan.Batch.Edits {
		verb := "change"
		if _, exists := before[edit.Item.ID]; edit.Delete {
			verb, edit.Item = "delete", before.Item(edit.Item.ID)
		} else if !exists {
			verb = "add"
		}
		lines = append(lines, fmt.Sprintf("%-6s %s", verb, edit.Item.Key()))
	}
	p.printList(lines, c.DryRun)
	for _, note := range plan.Notes {
		p.printf("Note: %v\n", note)
	}
	p.printOutcome(count(len(lines), "item"), len(lines), c.DryRun)
}

func (p *process) printOutcome(what string, changed int, dryRun bool) {
	switch {
	case changed == 0:
		p.printf("Nothing changed: the drafts already say the same.\n")
	case dryRun:
		p.printf("Dry run: %s would change.\n", what)
	default:
		p.printf("Imported %s into the drafts. Next: imprint publish\n", what)
	}
}

// readImport reads a file, or standard input for "-", up to the limit on imports.
func readImport(p *process, path string) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is over the limit of %d MB for an imported file: split it", path, model.MaxImportBytes>>20)
	source := p.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("%w: check the file's name", err)
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Size() > model.MaxImportBytes {
			return nil, tooLarge
		}
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, model.MaxImportBytes+1))
	if len(data) > model.MaxImportBytes {
		return nil, tooLarge
	}
	return data, err
}
