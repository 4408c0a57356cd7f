package web

import (
	"cmp"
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
	if state.Head(id) == 0 && !id.Fixed() {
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
	saves = slices.DeleteFunc(saves, func(save model.HistoryEntry) bool { return save.Revision > revisionIn(r.Form, "until") })
	slices.Reverse(saves)
	return saves, err
}

// compareRevisions compares with the entry before it when it is given only one revision.
func (a *App) compareRevisions(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	fromID, toID := revisionIn(r.Form, "from"), revisionIn(r.Form, "to")
	if !r.Form.Has("from") {
		history, err := a.Store.History(r.Context(), id)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(history, func(e model.HistoryEntry) bool { return e.Revision < toID }); i >= 0 {
			fromID = history[i].Revision
		}
	}
	from, fromErr := a.Store.Revision(r.Context(), id, fromID)
	to, toErr := a.Store.Revision(r.Context(), id, toID)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	return r.render(admin.Comparison(from, to))
}

// replaceDraft is refused if the draft has moved on since the screen that asked for it was shown.
func (a *App) replaceDraft(r *request, action model.Action, edit model.Edit) error {
	edit.From = revisionIn(r.PostForm, "from")
	return a.Store.Apply(r.Context(), r.actor(), action, model.Batch{Edits: []model.Edit{edit}})
}

func (a *App) restoreRevision(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	revision, err := a.Store.Revision(r.Context(), id, revisionIn(r.PostForm, "revision"))
	if err != nil {
		return err
	}
	if revision.ID == 0 || revision.Deleted {
		return db.ErrNotFound
	}
	if err := a.replaceDraft(r, model.Restored, model.Edit{Item: revision.Item}); err != nil {
		return err
	}
	return a.doneWith(r, id, model.Say("Restored as the draft."), admin.ItemURL(id))
}

// reviveService brings a retired service back with the next publish, whether it was hidden, deleted or rolled back.
func (a *App) reviveService(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if id.Kind() != model.KindService {
		return db.ErrNotFound
	}
	state, stateErr := a.Store.State(r.Context())
	last, lastErr := a.Store.LastUndeleted(r.Context(), id)
	if err := errors.Join(stateErr, lastErr); err != nil {
		return err
	}
	if err := r.refuseIfKeptBack(state, id); err != nil {
		return err
	}
	edit := model.Edit{From: cmp.Or(revisionIn(r.PostForm, "from"), state.Head(id)), Item: last.Item.Clone()}
	delete(edit.Item.Values, "hidden")
	if err := a.Store.Apply(r.Context(), r.actor(), model.Restored, model.Batch{Edits: []model.Edit{edit}}); err != nil {
		return err
	}
	revived, err := a.Store.Draft(r.Context(), id)
	if err == nil && state.Readiness(id) != model.ReadinessScheduled {
		err = a.Store.MarkReady(r.Context(), r.actor(), model.Change{Item: id, To: revived.ID})
	}
	if err != nil {
		return err
	}
	return a.doneWith(r, id, model.Say("Restored as the draft."), admin.ItemURL(id))
}
