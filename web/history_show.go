package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// showHistory lists the bursts of saves or, given the bounds of one, each save in it.
func (a *App) showHistory(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	state, stateErr := a.Store.State(r.Context())
	history, historyErr := a.history(r, id)
	if err := errors.Join(stateErr, historyErr); err != nil {
		return err
	}
	if isUnknown(state, id) {
		return db.ErrNotFound
	}
	entries, pager := pageOf(r, history)
	return r.render(admin.History(state.Named(id), entries, pager))
}

func (a *App) history(r *request, id model.ItemID) ([]model.HistoryEntry, error) {
	if !r.Form.Has("until") {
		return a.Store.History(r.Context(), id)
	}
	saves, err := a.Store.Saves(r.Context(), id, revisionIn(r.Form, "after"))
	until := revisionIn(r.Form, "until")
	saves = slices.DeleteFunc(saves, func(save model.HistoryEntry) bool { return save.Revision > until })
	slices.Reverse(saves)
	return saves, err
}
