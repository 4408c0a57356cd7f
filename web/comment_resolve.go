package web

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) resolveComment(r *request) error {
	_, id, err := a.reviewedItem(r)
	if err != nil {
		return err
	}
	resolving := db.Resolving{
		Item:   id,
		Thread: r.id("id"),
		Last:   r.id(admin.ShownField),
		Reopen: r.Form.Has("reopen"),
	}
	if err := a.Store.ResolveComment(r.Context(), r.actor(), resolving); err != nil {
		return err
	}
	said := model.Say("The comment is resolved.")
	if resolving.Reopen {
		said = model.Say("The comment is open again.")
	}
	return r.done(said, r.commentedFrom(id))
}
