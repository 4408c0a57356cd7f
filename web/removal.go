package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// removal is a way to take work out of the drafts.
type removal model.Action

const (
	deletion   = removal(model.Deleted)
	discarding = removal(model.Discarded)
)

// planRemoval works out the edit, and what its author should know first.
func (a *App) planRemoval(r *request, how removal) (model.Edit, admin.RemovalScreen, error) {
	id, err := r.item()
	if err != nil {
		return model.Edit{}, admin.RemovalScreen{}, err
	}
	draft, draftErr := a.Publisher.Draft(r.Context())
	saved, savedErr := a.Store.Draft(r.Context(), id)
	if err := errors.Join(draftErr, savedErr); err != nil {
		return model.Edit{}, admin.RemovalScreen{}, err
	}
	state := draft.State
	screen := admin.RemovalScreen{Draft: saved, Deleting: how == deletion, OrderOf: model.Kind(r.Form.Get("order")), Scheduled: state.Scheduled[id]}
	edit := model.Edit{Item: saved.Item, Delete: true}
	if how == discarding {
		if edit, err = state.DiscardPart(id, screen.OrderOf); err != nil {
			return edit, screen, err
		}
		screen.After = edit.Item
		screen.KeepsOrder = id == model.KindNavigation.ID() &&
			slices.ContainsFunc(model.KindsWhere(model.Kind.Arranged), func(kind model.Kind) bool { return state.CanDiscard(id, kind) })
	}
	screen.Broken = draft.BrokenBy(edit)
	if screen.Colleagues, err = a.colleaguesIn(r, state.ChangeOf(id)); err != nil {
		return edit, screen, err
	}
	if len(screen.Broken)+len(screen.Colleagues)+len(screen.Scheduled) > 0 {
		screen.Warnings = admin.Fingerprint(screen.Broken, screen.Colleagues, state.ReadinessStamp(id))
	}
	return edit, screen, nil
}

// colleaguesIn lists who else has unpublished work in a draft.
func (a *App) colleaguesIn(r *request, change model.Change) ([]string, error) {
	saves, err := a.Store.Saves(r.Context(), change.Item, change.From)
	var names []string
	for _, save := range saves {
		if save.Action == model.Discarded && change.Item != model.KindNavigation.ID() { // Which is discarded in parts.
			names = nil
		} else if save.Author != r.User.Email && !slices.Contains(names, save.Author) {
			names = append(names, save.Author)
		}
	}
	return names, err
}

func (a *App) showRemoval(how removal) handler {
	return func(r *request) error {
		_, screen, err := a.planRemoval(r, how)
		if err != nil {
			return err
		}
		if screen.Draft.Deleted {
			return r.done(model.Say("That item is in the bin."), "/bin")
		}
		return r.render(admin.Removal(screen))
	}
}

// remove asks first if there is a warning that its form has not shown. A script's form shows nothing, and is not asked.
func (a *App) remove(how removal) handler {
	return func(r *request) error {
		edit, screen, err := a.planRemoval(r, how)
		if err != nil {
			return err
		}
		if r.PostForm.Has(admin.ShownField) && screen.Warnings != "" && r.PostForm.Get(admin.ShownField) != screen.Warnings {
			return r.redirect(screen.URL())
		}
		edit.KeepSchedule = r.PostForm.Get("schedule") == "keep"
		id := edit.Item.ID
		if how == deletion {
			err = a.replaceDraft(r, model.Deleted, edit)
		} else {
			err = a.Store.Discard(r.Context(), r.actor(), db.Discarding{
				Item: id, Seen: revisionIn(r.PostForm, "from"), Part: true, OrderOf: screen.OrderOf, KeepSchedule: edit.KeepSchedule,
			})
		}
		if err != nil {
			return err
		}
		switch {
		case how == deletion:
			return a.doneWith(r, id, model.Say("“%v” is in the bin.", edit.Item.Called()), admin.ListURL(id.Kind()))
		case screen.OrderOf.Many():
			return r.done(model.Say("The order is back to what is live."), admin.ListURL(screen.OrderOf))
		case screen.KeepsOrder:
			return r.done(model.Say("The menus are back to what is live. The new order of services or pages stays: put it back below their list."), admin.ItemURL(id))
		case edit.KeepSchedule:
			return a.doneWith(r, id, model.Say("The draft is back to what is live. What you discarded is in the history."), admin.ItemURL(id))
		}
		return r.done(model.Say("The draft is back to what is live. What you discarded is in the history."), admin.ItemURL(id))
	}
}
