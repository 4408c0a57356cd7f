package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) shareItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	link, err := a.accounts.Share(r.Context(), r.actor(), id, r.PostForm.Get("recipient"), r.number("days"))
	if err != nil {
		return err
	}
	r.PostForm = nil
	return r.show(func(r *request) error { return a.showItemReviewWith(r, link) })
}

func (a *App) revokeShare(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if err := a.Store.RevokeShare(r.Context(), r.actor(), id, int64(r.number("id"))); err != nil {
		return err
	}
	return r.done(model.Say("That link no longer works."), admin.ItemReviewURL(id))
}
