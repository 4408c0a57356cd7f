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
	share := model.Share{
		Item:      id,
		Recipient: r.PostForm.Get("recipient"),
		Seen:      model.RevisionID(r.number(admin.ShownField)),
	}
	link, err := a.accounts.Share(r.Context(), r.actor(), share, r.number("days"))
	if err != nil {
		return err
	}
	r.PostForm = nil
	return r.show(func(r *request) error { return a.showItemReviewWith(r, link) })
}
