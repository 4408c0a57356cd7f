package main

import (
	"cmp"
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
	Source    string `arg:"" name:"file" help:"A content file, - for standard input, or the address of a site that serves the API."`
	Replace   bool   `env:"-" help:"Also delete the services and pages that the file's lists lack."`
	Overwrite bool   `help:"Let a file that was downloaded from the back-office win over what has changed here since."`
	DryRun    bool   `help:"Show what would change, and change nothing."`
	dataFlag
}

func (importCommand) Help() string {
	return example("Nothing is public until the next publish.", "imprint import site.json", "imprint import https://www.example.com")
}

// planner works an import out against the drafts. store is nil while there is no database.
type planner func(store *db.Store, state *model.State) (transfer.MergePlan, error)

func (c importCommand) planner(p *process) (name string, plan planner, err error) {
	if strings.HasPrefix(c.Source, "http://") || strings.HasPrefix(c.Source, "https://") {
		if c.Replace {
			return "", nil, usageError{errors.New("--replace works with a content file, not with a site's address")}
		}
		return c.Source, func(_ *db.Store, state *model.State) (transfer.MergePlan, error) {
			plan, err := transfer.PlanSite(p.ctx, c.Source, state.Drafts)
			return transfer.MergePlan{Plan: plan}, err
		}, nil
	}
	data, err := readImport(p, c.Source)
	return filepath.Base(c.Source), func(store *db.Store, state *model.State) (transfer.MergePlan, error) {
		file, err := transfer.ReadContent(data)
		merge := transfer.Merge{
			Drafts: state.Drafts, Bin: state.Bin, Scheduled: state.Scheduled, Replace: c.Replace, Actor: model.CommandLine(),
			Overwrite: func(model.ItemID) bool { return c.Overwrite },
		}
		if err == nil && store != nil {
			merge.Origin, err = store.DraftsAt(p.ctx, file.Bookmark)
		}
		if err != nil {
			return transfer.MergePlan{}, err
		}
		return file.Plan(merge)
	}, err
}

func (c importCommand) Run(p *process) error {
	name, plan, err := c.planner(p)
	if err != nil {
		return err
	}
	// A refusal or a dry run must not leave a new, empty database behind.
	var planned *transfer.MergePlan
	if _, err := os.Stat(filepath.Join(c.dir(), db.FileName)); errors.Is(err, fs.ErrNotExist) {
		fresh, err := plan(nil, &model.State{})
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
			planned = &transfer.MergePlan{}
			*planned, err = plan(store, state)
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

func (c importCommand) report(p *process, plan transfer.MergePlan, before model.Snapshot) {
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
	if len(plan.Newer) > 0 && !c.Overwrite {
		for _, newer := range plan.Newer {
			key := cmp.Or(before[newer.Kept.Item.ID].Item.Key(), newer.Overwritten.Item.Key())
			p.printf("Left alone: what changed in %s since the file was downloaded. --overwrite lets the file win.\n", key)
		}
		if len(lines) == 0 {
			p.printf("Nothing changed.\n")
			return
		}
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
