package web

import (
	"context"
	"mime/multipart"
	"runtime"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

func (a *App) uploadContent(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	file, err := a.openContent(files[0])
	if err != nil {
		return notImported(files[0].Filename, err)
	}
	replace, actor, previewed := r.Form.Has("replace"), r.actor(), r.fromBrowser()
	u := &upload{unpacked: int64(file.Size)}
	u.plan = func(ctx context.Context, state *model.State, overwrite []string) (importPlan, error) {
		merge := transfer.Merge{
			Drafts: state.Drafts, Bin: state.Bin, Scheduled: state.Scheduled, Replace: replace, Actor: actor,
			Overwrite: func(id model.ItemID) bool { return slices.Contains(overwrite, string(id)) },
		}
		plan, err := a.Store.PlanImport(ctx, db.ContentImport{File: file, Merge: merge, Previewed: previewed})
		return importPlan{transfer.TranslationPlan{Batch: plan.Batch, Notes: plan.Notes}, plan.Newer}, err
	}
	// A preview ends in many ways, and a request may still be using it then.
	runtime.AddCleanup(u, func(file transfer.ContentFile) { _ = file.Close() }, file)
	return a.receive(r, files[0], u)
}

func (a *App) openContent(header *multipart.FileHeader) (transfer.ContentFile, error) {
	source, err := header.Open()
	if err != nil {
		return transfer.ContentFile{}, err
	}
	defer func() { _ = source.Close() }()
	a.processing.Lock()
	defer a.processing.Unlock()
	file, err := transfer.OpenContent(source)
	if _, unknown := transfer.FormatOf(header.Filename); err != nil && unknown == nil {
		err = model.Say("This is not a content file. If it holds translations, upload it under “For a translator”.")
	}
	return file, err
}
