package main

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

type translationsImportCommand struct {
	File      string `arg:"" help:"An .xlsx, .csv or .xlf file."`
	DryRun    bool   `help:"Show what would change, and change nothing."`
	Overwrite bool   `help:"Let the file win where a text was also changed here since the export."`
	dataFlag
}

func (translationsImportCommand) Help() string {
	return example(
		"An empty cell changes nothing. The back-office can undo the import.",
		"imprint translations import texts.xlsx --dry-run",
	)
}

func (c translationsImportCommand) Run(p *process) error {
	format, err := transfer.FormatOf(c.File)
	if err != nil {
		return usageError{err}
	}
	data, err := readImport(p, c.File)
	if err != nil {
		return err
	}
	return c.withState(p, func(store *db.Store, state *model.State) error {
		plan, err := transfer.PlanTranslations(data, format, state.Drafts, func(string) bool { return c.Overwrite })
		if err == nil && !c.DryRun {
			_, err = store.Import(p.ctx, model.CommandLine(), filepath.Base(c.File), plan.Batch)
		}
		if err != nil {
			return notImported(c.File, err)
		}
		c.report(p, plan)
		return nil
	})
}

func (c translationsImportCommand) report(p *process, plan transfer.TranslationPlan) {
	var lines []string
	for _, change := range plan.Changes {
		lines = append(lines, fmt.Sprintf("%s (%s): %.60q", change.Key, change.Slot.Lang, change.After))
	}
	p.printList(lines, c.DryRun)
	for _, conflict := range plan.Conflicts {
		p.printf("Not imported: %s (%s) was changed here since the export. --overwrite lets the file win.\n", conflict.Key, conflict.Slot.Lang)
	}
	for _, key := range plan.Unknown {
		p.printf("Not imported: %q is an unknown key.\n", key)
	}
	for _, note := range plan.Notes {
		p.printf("Note: %v\n", note)
	}
	if len(lines) == 0 && len(plan.Conflicts)+len(plan.Unknown)+len(plan.Notes) > 0 {
		p.printf("Nothing changed.\n")
		return
	}
	p.printOutcome(count(len(lines), "text"), len(lines), c.DryRun)
}

// readImport reads it whole, up to the limit on imports.
func readImport(p *process, path string) ([]byte, error) {
	source, err := openImport(p, path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	data, err := io.ReadAll(io.LimitReader(source, model.MaxImportBytes+1))
	if len(data) > model.MaxImportBytes {
		const limitMB = model.MaxImportBytes >> 20
		return nil, fmt.Errorf("%s is over the limit of %d MB for an imported file: split it", path, limitMB)
	}
	return data, err
}
