package web

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/db/transfer/bilingual"
	"github.com/imprint-cms/imprint/views/admin"
)

const uploadsPerUser = 4

// upload is a file between its preview and its import.
type upload struct {
	userID int64
	name   string
	// drafts are the ones that the preview was made from. If any of them changes meanwhile, the import is refused.
	drafts model.Snapshot
	// plan works out the import, given the keys for which the file may overwrite a newer text.
	plan func(overwrite []string) (transfer.TranslationPlan, error)
}

func (a *App) showTransfer(r *request) error {
	imports, err := a.Store.Imports(r.Context())
	if err != nil {
		return err
	}
	return r.render(admin.Transfer(imports))
}

func (a *App) exportName(stem, extension string) string {
	return stem + "-" + a.Store.Now().Format(time.DateOnly) + "." + extension
}

func (a *App) exportContent(r *request) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := transfer.ExportContent(&out, state.Drafts, func(hash string) ([]byte, error) { return a.Store.File(r.Context(), hash) }); err != nil {
		return err
	}
	return r.download(a.exportName("site", "json"), "application/json", out.Bytes())
}

func (a *App) exportTranslations(r *request) error {
	extension, target, _ := strings.Cut(r.Form.Get("format"), " ")
	name := a.exportName("translations", extension)
	format, err := transfer.FormatOf(name)
	if err != nil {
		return err
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	options := transfer.ExportOptions{OnlyNeeded: r.Form.Has("needed")}
	if target == string(model.English) {
		options.Target = model.English
	}
	var out bytes.Buffer
	if err := transfer.ExportTranslations(&out, state.Drafts, format, options); err != nil {
		return err
	}
	return r.download(name, format.MediaType(), out.Bytes())
}

// receive reads the uploaded file, lets read turn it into a plan, and moves on to the preview.
func (a *App) receive(r *request, read func(u *upload, data []byte) error) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	if files[0].Size > model.MaxBrowserImportBytes {
		return uploadTooLarge()
	}
	data, err := readUpload(files[0])
	if err != nil {
		return err
	}
	if bilingual.UnpacksPast(data, model.MaxBrowserImportBytes) {
		return tooLarge{model.Say("Unpacked, this file is over the limit of %d MB. Split it, or import it on the command line.", model.MaxBrowserImportBytes>>20)}
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	a.processing.Lock()
	defer a.processing.Unlock()
	u := upload{userID: r.User.ID, name: files[0].Filename, drafts: state.Drafts}
	if err := read(&u, data); err != nil {
		return model.Say("Nothing was imported from %s. %v", u.name, model.MessageOf(err))
	}
	return r.redirect("/transfer/uploads/" + a.uploads.PutFor(r.User.Email, uploadsPerUser, u))
}

func (a *App) uploadContent(r *request) error {
	return a.receive(r, func(u *upload, data []byte) error {
		plan, err := transfer.PlanContent(data, u.drafts, r.Form.Has("replace"))
		if err != nil {
			if _, unknown := transfer.FormatOf(u.name); unknown == nil {
				return model.Say("This is not a content file. If it holds translations, upload it under “For a translator”.")
			}
			return err
		}
		for _, edit := range plan.Batch.Edits {
			if err := r.actor().MayChange(edit.Item.Kind()); err != nil {
				return err
			}
		}
		u.plan = func([]string) (transfer.TranslationPlan, error) {
			return transfer.TranslationPlan{Batch: plan.Batch, Notes: plan.Notes}, nil
		}
		return nil
	})
}

func (a *App) uploadTranslations(r *request) error {
	return a.receive(r, func(u *upload, data []byte) error {
		format, err := transfer.FormatOf(u.name)
		if err != nil {
			return err
		}
		drafts := u.drafts
		cautious, err := transfer.PlanTranslations(data, format, drafts, nil)
		u.plan = func(overwrite []string) (transfer.TranslationPlan, error) {
			if len(overwrite) == 0 {
				return cautious, nil
			}
			return transfer.PlanTranslations(data, format, drafts, func(key string) bool { return slices.Contains(overwrite, key) })
		}
		return err
	})
}

func (a *App) uploaded(r *request) (upload, transfer.TranslationPlan, error) {
	u, found := a.uploads.Get(r.PathValue("key"))
	if !found || u.userID != r.User.ID {
		return u, transfer.TranslationPlan{}, model.Say("That upload has been imported already, or has expired. Upload the file again if you need to.")
	}
	plan, err := u.plan(r.PostForm["overwrite"])
	return u, plan, err
}

func (a *App) previewUpload(r *request) error {
	u, plan, err := a.uploaded(r)
	if err != nil {
		return err
	}
	screen := admin.ImportScreen{Name: u.name, Unknown: plan.Unknown, Notes: plan.Notes}
	for _, edit := range plan.Batch.Edits {
		id := edit.Item.ID
		_, exists := u.drafts[id]
		diff := admin.ItemDiff{Before: u.drafts.Item(id), After: edit.Item, Added: !exists && !id.Fixed(), Removed: edit.Delete}
		if edit.Delete {
			diff.After = model.NewItem(id)
		}
		screen.Diffs = append(screen.Diffs, diff)
	}
	for _, c := range plan.Conflicts {
		screen.Conflicts = append(screen.Conflicts, admin.ImportConflict{Key: c.Key, Item: c.Item, Slot: c.Slot, Here: c.Before, There: c.After})
	}
	return r.render(admin.ImportPreview(screen))
}

func (a *App) applyUpload(r *request) error {
	u, plan, err := a.uploaded(r)
	if err != nil {
		return err
	}
	changed, err := a.Store.Import(r.Context(), r.actor(), u.name, plan.Batch)
	if err != nil {
		return err
	}
	a.uploads.Take(r.PathValue("key"))
	return r.done(model.Say("Imported into the drafts: %d items changed.", changed), "/transfer")
}

func (a *App) undoImport(r *request) error {
	if err := a.Store.UndoImport(r.Context(), r.actor(), int64(r.number("id"))); err != nil {
		return err
	}
	return r.done(model.Say("The import is undone. Anything typed over it since has been kept."), "/transfer")
}
