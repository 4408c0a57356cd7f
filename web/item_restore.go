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
	if err := a.Store.BringBack(r.Context(), r.actor(), revision, revisionIn(r.PostForm, "from")); err != nil {
		return err
	}
	return a.doneWith(r, id, model.Say("Restored as the draft."), admin.ItemURL(id))
}
