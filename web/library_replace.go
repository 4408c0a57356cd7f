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
	seen := r.PostForm.Get(admin.ShownField)
	if err := a.Store.ReplaceInLibrary(r.Context(), r.actor(), id, seen, uploadOf(files[0])); err != nil {
		return err
	}
	said := model.Say("Replaced. Its address stays, and the history has the earlier one.")
	return a.doneWith(r, id, said, admin.ItemURL(id))
}
