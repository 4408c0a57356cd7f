package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// createItem takes the title to be in the user's language.
func (a *App) createItem(kind model.Kind) handler {
	return func(r *request) error {
		id, err := a.Store.Create(r.Context(), r.actor(), kind, r.PostForm.Get("title"), r.User.Language)
		if err != nil {
			return err
		}
		return r.redirect(admin.ItemURL(id))
	}
}
