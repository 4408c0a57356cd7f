package web

import (
	"errors"
	"fmt"
	"net/url"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// deciding runs a decision on the kept text in the path, if it is still the one that was shown.
func (a *App) deciding(decide func(*request, model.KeptText) error) handler {
	return func(r *request) error {
		kept, err := a.Store.KeptText(r.Context(), r.User.ID, r.id("id"))
		if errors.Is(err, db.ErrNotFound) {
			return r.done(model.Say("That text is no longer waiting: it has been saved or dropped."), "/unsaved")
		} else if err != nil {
			return err
		}
		if kept.Version != int64(r.number("version")) {
			said := model.Say("You have typed more since this was shown. Look at it again.")
			return r.notDone(said, admin.KeptURL(kept))
		}
		return decide(r, kept)
	}
}

func (a *App) dropKept(r *request, kept model.KeptText) error {
	if err := a.Store.ForgetKeptText(r.Context(), kept); err != nil {
		return err
	}
	return r.done(model.Say("Your unsaved text is dropped."), "/")
}

func (a *App) setKeptAside(r *request, kept model.KeptText) error {
	if err := a.Store.SetTextAside(r.Context(), r.User.ID, kept.ID); err != nil {
		return err
	}
	return r.done(model.Say("Your text is kept under “Unsaved text” in the menu."), "/")
}

// restoreWithKept brings a deleted item back, and saves the text that was typed into it.
func (a *App) restoreWithKept(r *request, kept model.KeptText) error {
	last, err := a.Store.LastUndeleted(r.Context(), kept.Item)
	if err != nil {
		return err
	}
	if err := a.Store.BringBack(r.Context(), r.actor(), last, revisionIn(r.PostForm, "from")); is[db.MovedOn](err) {
		return r.notDone(model.MessageOf(err), admin.KeptURL(kept))
	} else if err != nil {
		return err
	}
	form, _ := url.ParseQuery(kept.Fields) // keptFrom encoded it.
	form.Set(admin.DecidesField, fmt.Sprint(kept.ID, " ", kept.Version))
	return a.saveForm(r, kept.Item, form)
}
