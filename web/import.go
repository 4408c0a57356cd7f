package web

import (
	"cmp"
	"context"
	"io"
	"maps"
	"mime/multipart"
	"runtime"
	"slices"
	"sync"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/db/transfer/bilingual"
	"github.com/imprint-cms/imprint/views/admin"
)

// A user's previews wait in memory: a few small files, and one large.
const (
	uploadsPerUser   = 4
	largeUploadBytes = 1 << 20
)

// importPlan is what a content file or a translation file would do.
type importPlan struct {
	transfer.TranslationPlan
	newer []transfer.Newer
}

// planner works an import out, given the keys for which the file may overwrite newer work.
type planner func(ctx context.Context, state *model.State, overwrite []string) (importPlan, error)

// upload is a file between its preview and its import.
type upload struct {
	userID int64
	name   string
	plan   planner
	// unpacked is its size in memory, where that may be more than was sent.
	unpacked int64

	// previewed is the plan that overwrites nothing, as of state.
	mu        sync.Mutex
	state     *model.State
	previewed importPlan
}

// preview works the plan out again if the drafts have changed.
func (a *App) preview(r *request, u *upload) (*model.State, importPlan, error) {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return nil, importPlan{}, err
	}
	a.processing.Lock()
	defer a.processing.Unlock()
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.state != state {
		plan, err := u.plan(r.Context(), state, nil)
		if err != nil {
			return nil, plan, notImported(u.name, err)
		}
		u.state, u.previewed = state, plan
	}
	return state, u.previewed, nil
}

// shown stands for the drafts that a plan touches. The file cannot change, so they decide all of it.
func (p importPlan) shown(state *model.State) string {
	var heads []model.RevisionID
	for _, edit := range p.Batch.Edits {
		heads = append(heads, edit.From)
	}
	for _, conflict := range p.Conflicts {
		heads = append(heads, state.Head(conflict.Item.ID))
	}
	for _, newer := range p.newer {
		heads = append(heads, state.Head(newer.Kept.Item.ID))
	}
	return admin.Fingerprint(heads)
}

// receive works out what an upload would do, and moves on to its preview.
func (a *App) receive(r *request, file *multipart.FileHeader, u *upload) error {
	u.userID, u.name = r.User.ID, file.Filename
	if _, _, err := a.preview(r, u); err != nil {
		return err
	}
	owner, most := r.User.Email, uploadsPerUser
	if max(file.Size, u.unpacked) > largeUploadBytes {
		owner, most = "large "+owner, 1
	}
	return r.redirect("/transfer/uploads/" + a.uploads.PutFor(owner, most, u))
}

func notImported(name string, cause error) error {
	return model.Say("Nothing was imported from %s. %v", name, model.MessageOf(cause))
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

func (a *App) uploadContent(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	file, err := a.openContent(files[0])
	if err != nil {
		return notImported(files[0].Filename, err)
	}
	replace, actor, byHand := r.Form.Has("replace"), r.actor(), r.fromBrowser()
	u := &upload{unpacked: int64(file.Size), plan: func(ctx context.Context, state *model.State, overwrite []string) (importPlan, error) {
		plan, err := a.planContent(ctx, file, byHand, transfer.Merge{
			Drafts: state.Drafts, Bin: state.Bin, Scheduled: state.Scheduled, Replace: replace, Actor: actor,
			Overwrite: func(id model.ItemID) bool { return slices.Contains(overwrite, string(id)) },
		})
		return importPlan{transfer.TranslationPlan{Batch: plan.Batch, Notes: plan.Notes}, plan.Newer}, err
	}}
	// A preview ends in many ways, and a request may still be using it then.
	runtime.AddCleanup(u, func(file transfer.ContentFile) { _ = file.Close() }, file)
	return a.receive(r, files[0], u)
}

// planContent finds the drafts that a file was made from. If it does not say, and a person will
// see the preview, it is taken to be older wherever it holds an item exactly as it once was.
func (a *App) planContent(ctx context.Context, file transfer.ContentFile, byHand bool, merge transfer.Merge) (plan transfer.MergePlan, err error) {
	if merge.Origin, err = a.Store.DraftsAt(ctx, file.Bookmark); err != nil {
		return plan, err
	}
	if plan, err = file.Plan(merge); err != nil || merge.Origin != nil || !byHand {
		return plan, err
	}
	earlier, err := a.Store.EarlierDrafts(ctx, plan.Batch.Edits)
	if err != nil || len(earlier) == 0 {
		return plan, err
	}
	merge.Origin = maps.Clone(merge.Drafts)
	maps.Copy(merge.Origin, earlier)
	return file.Plan(merge)
}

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
	return a.receive(r, files[0], &upload{plan: func(_ context.Context, state *model.State, overwrite []string) (importPlan, error) {
		plan, err := transfer.PlanTranslations(data, format, state.Drafts, func(key string) bool { return slices.Contains(overwrite, key) })
		return importPlan{TranslationPlan: plan}, err
	}})
}

func (a *App) uploaded(r *request) (*upload, error) {
	u, found := a.uploads.Get(r.PathValue("key"))
	if !found || u.userID != r.User.ID {
		return nil, model.Say("That upload has been imported already, or has expired. Upload the file again if you need to.")
	}
	return u, nil
}

// uploadedFile finds a picture in one of the user's previews, which the store does not have yet.
func (a *App) uploadedFile(r *request, hash string) (body []byte, err error) {
	_, _, found := a.uploads.Newest(func(u *upload) bool {
		if u.userID == r.User.ID {
			u.mu.Lock()
			defer u.mu.Unlock()
			if file := u.previewed.Batch.OpenFile(hash); file != nil {
				body, err = io.ReadAll(file)
			}
		}
		return body != nil
	})
	if !found {
		return nil, db.ErrNotFound
	}
	return body, err
}

func (a *App) previewUpload(r *request) error {
	u, err := a.uploaded(r)
	if err != nil {
		return err
	}
	state, plan, err := a.preview(r, u)
	if err != nil {
		return err
	}
	screen := admin.ImportScreen{Name: u.name, Unknown: plan.Unknown, Notes: plan.Notes, Diffs: r.batchDiffs(state, plan.Batch), Shown: plan.shown(state)}
	for _, c := range plan.Conflicts {
		screen.Conflicts = append(screen.Conflicts, admin.ImportConflict{Key: c.Key, Item: c.Item, Slot: c.Slot, Here: c.Before, There: c.After})
	}
	for _, newer := range plan.newer {
		diff := admin.ItemDiff{Before: newer.Kept.Item, After: newer.Overwritten.Item, Added: newer.Kept.Deleted, Removed: newer.Overwritten.Deleted}
		screen.Newer = append(screen.Newer, admin.NewerWork{ItemDiff: diff, Author: newer.Author})
	}
	return r.render(admin.ImportPreview(screen))
}

// batchDiffs shows what a batch would do to the drafts, and lets the screen name the items that it adds.
func (r *request) batchDiffs(state *model.State, batch model.Batch) []admin.ItemDiff {
	var all []admin.ItemDiff
	r.upcoming = model.Snapshot{}
	for _, edit := range batch.Edits {
		id := edit.Item.ID
		_, exists := state.Drafts[id]
		diff := admin.ItemDiff{Before: state.Drafts.Item(id), After: edit.Item, Added: !exists && !id.Fixed(), Removed: edit.Delete}
		if edit.Delete {
			diff.After = model.NewItem(id)
		}
		r.upcoming.Put(model.Revision{Item: edit.Item, Deleted: edit.Delete})
		all = append(all, diff)
	}
	return all
}

func draftsChangedMeanwhile() error {
	return model.Say("The drafts have changed since you looked, so nothing was done. This is what it would do now.")
}

func (a *App) applyUpload(r *request) error {
	u, err := a.uploaded(r)
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(u) // Its pictures go from the disk when it does.
	// A script's form shows nothing, so it is held to the last preview.
	u.mu.Lock()
	shown := cmp.Or(r.PostForm.Get(admin.ShownField), u.previewed.shown(u.state))
	u.mu.Unlock()
	state, plan, err := a.preview(r, u)
	if err != nil {
		return err
	}
	if plan.shown(state) != shown {
		return draftsChangedMeanwhile()
	}
	overwrite := r.PostForm["overwrite"]
	if len(overwrite) > 0 {
		a.processing.Lock()
		plan, err = u.plan(r.Context(), state, overwrite)
		a.processing.Unlock()
		if err != nil {
			return err
		}
	}
	changed, err := a.Store.Import(r.Context(), r.actor(), u.name, plan.Batch)
	if err != nil {
		return err
	}
	a.uploads.Take(r.PathValue("key"))
	said := model.Say("Imported into the drafts: %d items changed.", changed)
	if leftAlone := len(plan.newer) - len(overwrite); leftAlone > 0 {
		said = model.Sentences(said, model.Say("Items whose newer work was left alone: %d.", leftAlone))
	}
	return r.done(said, "/transfer")
}

// previewOrTransfer is where a refused import is shown: its preview, if there still is one.
func (a *App) previewOrTransfer(r *request) error {
	if a.previewUpload(r) == nil {
		return nil
	}
	return a.showTransfer(r)
}
