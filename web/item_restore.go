package web

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) restoreRevision(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	revision, err := a.Store.Revision(r.Context(), id, revisionIn(r.PostForm, "revision"))
	if err != nil {
		return err
	}
	if revision.ID == 0 || revision.Deleted {
		return db.ErrNotFound
	}
	if err := a.replaceDraft(r, model.Restored, model.Edit{Item: revision.Item, BringsBack: []model.RevisionID{revision.ID}}); err != nil {
		return err
	}
	return a.doneWith(r, id, model.Say("Restored as the draft."), admin.ItemURL(id))
}

// replaceDraft is refused if the draft has moved on since the screen that asked for it was shown.
func (a *App) replaceDraft(r *request, action model.Action, edit model.Edit) error {
	edit.From = revisionIn(r.PostForm, "from")
	return a.Store.Apply(r.Context(), r.actor(), action, model.Batch{Edits: []model.Edit{edit}})
}
