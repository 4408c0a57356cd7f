package web

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/db/transfer/bilingual"
)

func (a *App) uploadTranslations(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	if files[0].Size > model.MaxBrowserImportBytes {
		return uploadTooLarge(model.MaxBrowserImportBytes)
	}
	data, err := readUpload(files[0])
	if err != nil {
		return err
	}
	if bilingual.UnpacksPast(data, model.MaxBrowserImportBytes) {
		return tooLarge{model.Say("Unpacked, this file is over the limit of %d MB. Split it, or import it on the command line.", model.MaxBrowserImportBytes>>20)}
	}
	format, err := transfer.FormatOf(files[0].Filename)
	if err != nil {
		return notImported(files[0].Filename, err)
	}
	plan := func(_ context.Context, state *model.State, overwrite []string) (importPlan, error) {
		mayOverwrite := func(key string) bool { return slices.Contains(overwrite, key) }
		plan, err := transfer.PlanTranslations(data, format, state.Drafts, mayOverwrite)
		return importPlan{TranslationPlan: plan}, err
	}
	return a.receive(r, files[0], &upload{plan: plan})
}
