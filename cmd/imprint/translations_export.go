package main

import (
	"io"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/views/admin/locale"
)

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
				OnlyNeeded: c.OnlyNeeded,
				Target:     model.Lang(c.Target),
				Speaker:    locale.Locale{Lang: model.Lang(c.Language)},
			})
		})
	})
}
