package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) advanceShare(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	seen := model.RevisionID(r.number(admin.ShownField))
	if err := a.Store.AdvanceShare(r.Context(), r.actor(), id, r.id("id"), seen); err != nil {
		return err
	}
	return r.done(model.Say("The link now shows the text that you have read."), admin.ItemReviewURL(id))
}
