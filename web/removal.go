package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

// removalPlan says what deleting or discarding a draft would do, and what its author should know first.
type removalPlan func(*request) (admin.RemovalScreen, error)

// startRemoval is what both plans begin with.
func (a *App) startRemoval(r *request) (*publish.Draft, admin.RemovalScreen, error) {
	id, err := r.item()
	if err != nil {
		return nil, admin.RemovalScreen{}, err
	}
	draft, draftErr := a.Publisher.Draft(r.Context())
	saved, savedErr := a.Store.Draft(r.Context(), id)
	if err := errors.Join(draftErr, savedErr); err != nil {
		return nil, admin.RemovalScreen{}, err
	}
	screen := admin.RemovalScreen{
		Draft:     saved,
		OrderOf:   model.Kind(r.Form.Get("order")),
		Scheduled: draft.State.Scheduled[id],
	}
	screen.Colleagues, err = a.colleaguesIn(r, draft.State.ChangeOf(id))
	return draft, screen, err
}

// warnOf adds what an edit would break, and stamps the screen if it warns of anything.
func warnOf(edit model.Edit, draft *publish.Draft, screen admin.RemovalScreen) admin.RemovalScreen {
	screen.Broken = draft.BrokenBy(edit)
	if len(screen.Broken)+len(screen.Colleagues)+len(screen.Scheduled) > 0 {
		stamp := draft.State.ReadinessStamp(screen.Draft.Item.ID)
		screen.Warnings = admin.Fingerprint(screen.Broken, screen.Colleagues, stamp)
	}
	return screen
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

func showRemoval(plan removalPlan) handler {
	return func(r *request) error {
		screen, err := plan(r)
		if err != nil {
			return err
		}
		if screen.Draft.Deleted {
			return sendToBin(r)
		}
		return r.render(admin.Removal(screen))
	}
}

// missedWarning reports a warning that the form has not shown. A script's form shows nothing, and is not asked.
func (r *request) missedWarning(screen admin.RemovalScreen) bool {
	return screen.Warnings != "" && r.PostForm.Has(admin.ShownField) &&
		r.PostForm.Get(admin.ShownField) != screen.Warnings
}

func (r *request) keepsSchedule() bool { return r.PostForm.Get("schedule") == "keep" }
