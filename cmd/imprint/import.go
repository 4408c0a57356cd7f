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
	"github.com/imprint-cms/imprint/db/transfer/move"
)

type importCommand struct {
	Source    string `arg:"" name:"file" help:"A content file or its .zip archive, - for standard input, or the address of a site that serves the API. Or an old site: a folder or .zip of Hugo, Jekyll or Markdown, or a WordPress export."`
	Merge     bool   `xor:"absent" env:"-" help:"Change only the fields that the file has. One that is absent stays as it is."`
	Replace   bool   `xor:"absent" env:"-" help:"Also delete the items that the file's lists lack."`
	Overwrite bool   `help:"Let a file that was downloaded from the back-office, or an old site, win over what has changed here since."`
	DryRun    bool   `help:"Show what would change, and change nothing."`
	moveFlags
	dataFlag
}

func (importCommand) Help() string {
	return example("Nothing is public until the next publish.",
		"imprint import site.json", "imprint import --merge changes.json", "imprint import https://www.example.com",
		"imprint import ./old-site --as advisories=advisory", "imprint import export.xml --fetch-media")
}

func (c importCommand) onlyForContentFile(source string) error {
	flag := "--replace"
	if c.Merge {
		flag = "--merge"
	}
	return usageError{fmt.Errorf("%s works with a content file, not with %s", flag, source)}
}

// planner works an import out against the drafts. store is nil while there is no database.
type planner func(store *db.Store, state *model.State) (transfer.MergePlan, error)

func (c importCommand) Run(p *process) error {
	isAddress := strings.HasPrefix(c.Source, "http://") || strings.HasPrefix(c.Source, "https://")
	if !isAddress && c.Source != "-" {
		if err := c.moveIn(p); !errors.Is(err, move.ErrNotASite) {
			return err
		}
	}
	if c.isForOldSite() {
		return usageError{errors.New("--as, --language, --media and --fetch-media work with an old site: a folder, its .zip or a WordPress export")}
	}
	if isAddress {
		if c.Replace || c.Merge {
			return c.onlyForContentFile("a site's address")
		}
		return c.apply(p, c.Source, func(_ *db.Store, state *model.State) (transfer.MergePlan, error) {
			plan, err := transfer.PlanSite(p.ctx, c.Source, state.Drafts)
			return transfer.MergePlan{Plan: plan}, err
		})
	}
	source, err := openImport(p, c.Source)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	file, err := transfer.OpenContent(source)
	if err != nil {
		return notImported(c.Source, err)
	}
	defer func() { _ = file.Close() }()
	return c.apply(p, filepath.Base(c.Source), func(store *db.Store, state *model.State) (transfer.MergePlan, error) {
		merge := transfer.Merge{
			Drafts: state.Drafts, Bin: state.Bin, Scheduled: state.Scheduled,
			Replace: c.Replace, Partial: c.Merge, Actor: model.CommandLine(),
			Overwrite: func(model.ItemID) bool { return c.Overwrite },
		}
		if store == nil {
			return file.Plan(merge)
		}
		return store.PlanImport(p.ctx, db.ContentImport{File: file, Merge: merge})
	})
}

func (c importCommand) apply(p *process, name string, plan planner) error {
	// A refusal or a dry run must not leave a new, empty database behind.
	var planned *transfer.MergePlan
	if !c.hasDatabase() {
		fresh, err := plan(nil, &model.State{})
		if err != nil {
			return notImported(c.Source, err)
		}
		planned = &fresh
		if c.DryRun {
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

func (c importCommand) hasDatabase() bool {
	_, err := os.Stat(filepath.Join(c.dir(), db.FileName))
	return !errors.Is(err, fs.ErrNotExist)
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

// openImport opens a file, or standard input for "-".
func openImport(p *process, path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(p.stdin), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w: check the file's name", err)
	}
	return file, nil
}
