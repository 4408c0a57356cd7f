package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) revokeShare(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if err := a.Store.RevokeShare(r.Context(), r.actor(), id, r.id("id")); err != nil {
		return err
	}
	return r.done(model.Say("That link no longer works."), admin.ItemReviewURL(id))
}
