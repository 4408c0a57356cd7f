package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) planDiscard(r *request) (admin.RemovalScreen, error) {
	draft, screen, err := a.startRemoval(r)
	if err != nil {
		return screen, err
	}
	id := screen.Draft.Item.ID
	edit, err := draft.State.DiscardPart(id, screen.OrderOf)
	if err != nil {
		return screen, err
	}
	screen.After = edit.Item
	if id == model.KindNavigation.ID() {
		screen.KeepsOrder = slices.ContainsFunc(model.KindsWhere(model.Kind.Arranged), func(kind model.Kind) bool {
			return draft.State.CanDiscard(id, kind)
		})
	}
	return warnOf(edit, draft, screen), nil
}

func (a *App) discardItem(r *request) error {
	screen, err := a.planDiscard(r)
	if err != nil {
		return err
	}
	if r.missedWarning(screen) {
		return r.redirect(screen.URL())
	}
	id := screen.Draft.Item.ID
	discarding := db.Discarding{
		Item:         id,
		Seen:         revisionIn(r.PostForm, "from"),
		Part:         true,
		OrderOf:      screen.OrderOf,
		KeepSchedule: r.keepsSchedule(),
	}
	if err := a.Store.Discard(r.Context(), r.actor(), discarding); err != nil {
		return err
	}
	said := model.Say("The draft is back to what is live. What you discarded is in the history.")
	switch {
	case screen.OrderOf.Many():
		return r.done(model.Say("The order is back to what is live."), admin.ListURL(screen.OrderOf))
	case screen.KeepsOrder:
		said = model.Say("The menus are back to what is live. The new order of services or pages stays: put it back below their list.")
	case discarding.KeepSchedule:
		return a.doneWith(r, id, said, admin.ItemURL(id))
	}
	return r.done(said, admin.ItemURL(id))
}
