package main

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/views/admin/locale"
)

type translationsCommand struct {
	Export translationsExportCommand `cmd:"" help:"Write the site's texts for a translator."`
	Import translationsImportCommand `cmd:"" help:"Read a translator's file into the drafts."`
}

func (translationsCommand) Help() string {
	return example("", "imprint translations export texts.xlsx")
}

type translationsExportCommand struct {
	File       string `arg:"" help:"Its extension picks the format: .xlsx, .csv or .xlf."`
	OnlyNeeded bool   `help:"Only the texts that are missing or stale."`
	Target     string `enum:"en,pl" default:"pl" help:"The language that an XLIFF file translates into: en or pl."`
	Language   string `enum:"en,pl" default:"en" help:"The language of each text's status and context: en or pl."`
	dataFlag
}

func (translationsExportCommand) Help() string {
	return example("", "imprint translations export texts.xlsx --only-needed")
}

func (c translationsExportCommand) Run(p *process) error {
	format, err := transfer.FormatOf(c.File)
	if err != nil {
		return usageError{err}
	}
	return c.withState(p, func(store *db.Store, state *model.State) error {
		return writeExport(p, c.File, func(w io.Writer) error {
			return transfer.ExportTranslations(w, state.Drafts, format, transfer.ExportOptions{
				OnlyNeeded: c.OnlyNeeded, Target: model.Lang(c.Target), Speaker: locale.Locale{Lang: model.Lang(c.Language)},
			})
		})
	})
}

type translationsImportCommand struct {
	File      string `arg:"" help:"An .xlsx, .csv or .xlf file."`
	DryRun    bool   `help:"Show what would change, and change nothing."`
	Overwrite bool   `help:"Let the file win where a text was also changed here since the export."`
	dataFlag
}

func (translationsImportCommand) Help() string {
	return example("An empty cell changes nothing. The back-office can undo the import.", "imprint translations import texts.xlsx --dry-run")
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
