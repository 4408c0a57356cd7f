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
	share := model.Share{Item: id, Recipient: r.PostForm.Get("recipient"), Seen: model.RevisionID(r.number(admin.ShownField))}
	link, err := a.accounts.Share(r.Context(), r.actor(), share, r.number("days"))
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

func (a *App) advanceShare(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	seen := model.RevisionID(r.number(admin.ShownField))
	if err := a.Store.AdvanceShare(r.Context(), r.actor(), id, int64(r.number("id")), seen); err != nil {
		return err
	}
	return r.done(model.Say("The link now shows the text that you have read."), admin.ItemReviewURL(id))
}

func (a *App) sharesOf(r *request, state *model.State, id model.ItemID) ([]admin.ListedShare, error) {
	shares, err := a.Store.Shares(r.Context(), id)
	listed := make([]admin.ListedShare, len(shares))
	for i, share := range shares {
		listed[i].Share = share
		if _, listed[i].Behind, err = a.Store.SharedDrafts(r.Context(), state, share); err != nil {
			return nil, err
		}
	}
	return listed, err
}
