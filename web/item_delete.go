package web

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) planDelete(r *request) (admin.RemovalScreen, error) {
	draft, screen, err := a.startRemoval(r)
	if err != nil {
		return screen, err
	}
	screen.Deleting = true
	return warnOf(model.Edit{Item: screen.Draft.Item, Delete: true}, draft, screen), nil
}

func (a *App) deleteItem(r *request) error {
	screen, err := a.planDelete(r)
	if err != nil {
		return err
	}
	if r.missedWarning(screen) {
		return r.redirect(screen.URL())
	}
	it := screen.Draft.Item
	deleting := db.Deleting{Item: it.ID, Seen: revisionIn(r.PostForm, "from"), KeepSchedule: r.keepsSchedule()}
	if err := a.Store.Delete(r.Context(), r.actor(), deleting); err != nil {
		return err
	}
	return a.doneWith(r, it.ID, model.Say("“%v” is in the bin.", it.Called()), admin.ListURL(it.Kind()))
}
