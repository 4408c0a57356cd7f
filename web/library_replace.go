package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) replaceInLibrary(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	files, err := r.files()
	if err != nil {
		return err
	}
	a.processing.Lock()
	defer a.processing.Unlock()
	if err := a.Store.ReplaceInLibrary(r.Context(), r.actor(), id, r.PostForm.Get(admin.ShownField), uploadOf(files[0])); err != nil {
		return err
	}
	return a.doneWith(r, id, model.Say("Replaced. Its address stays, and the history has the earlier one."), admin.ItemURL(id))
}
