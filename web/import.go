package web

import (
	"context"
	"io"
	"mime/multipart"
	"sync"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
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

func uploadIsGone() error {
	return model.Say("That upload has been imported already, or has expired. Upload the file again if you need to.")
}

func notImported(name string, cause error) error {
	return model.Say("Nothing was imported from %s. %v", name, model.MessageOf(cause))
}

func (a *App) uploaded(r *request) (*upload, error) {
	u, found := a.uploads.Get(r.PathValue("key"))
	if !found || u.userID != r.User.ID {
		return nil, uploadIsGone()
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
