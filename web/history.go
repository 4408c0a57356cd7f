package web

import (
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func revisionIn(form url.Values, name string) model.RevisionID {
	id, _ := strconv.ParseInt(form.Get(name), 10, 64) // Zero is "never saved".
	return model.RevisionID(id)
}

func (a *App) showHistory(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	draft, draftErr := a.Store.Draft(r.Context(), id)
	history, historyErr := a.Store.History(r.Context(), id)
	if err := errors.Join(draftErr, historyErr); err != nil {
		return err
	}
	entries, pager := pageOf(r, history)
	return r.render(admin.History(draft.Item, entries, pager))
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
	return r.done(model.Say("Restored as the draft. It goes live with the next publish."), admin.ItemURL(id))
}

func (a *App) discardDraft(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	if _, isLive := state.Live[id]; !isLive && !id.Fixed() {
		return model.Say("This has never been published, so there is nothing to go back to. Delete it instead.")
	}
	if err := a.replaceDraft(r, model.Discarded, model.Edit{Item: state.Live.Item(id)}); err != nil {
		return err
	}
	return r.done(model.Say("The draft is back to what is live. What you discarded is in the history."), admin.ItemURL(id))
}

func (a *App) deleteItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	draft, err := a.Store.Draft(r.Context(), id)
	if err != nil {
		return err
	}
	if err := a.replaceDraft(r, model.Deleted, model.Edit{Item: draft.Item, Delete: true}); err != nil {
		return err
	}
	return r.done(model.Say("“%v” is in the bin. If it is live, it leaves the site with the next publish.", draft.Item.Title(r.User.Language)), admin.ListURL(id.Kind()))
}

// reviveService brings a retired service back, whether it was hidden or deleted.
func (a *App) reviveService(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	history, err := a.Store.History(r.Context(), id)
	if err != nil {
		return err
	}
	if len(history) == 0 || id.Kind() != model.KindService {
		return db.ErrNotFound
	}
	var last model.Revision
	for _, entry := range history {
		if last, err = a.Store.Revision(r.Context(), id, entry.Revision); err != nil {
			return err
		} else if !last.Deleted {
			break
		}
	}
	it := last.Item.Clone()
	delete(it.Values, "hidden")
	if err := a.Store.Apply(r.Context(), r.actor(), model.Restored, model.Batch{Edits: []model.Edit{{From: history[0].Revision, Item: it}}}); err != nil {
		return err
	}
	return r.done(model.Say("Restored as the draft. It goes live with the next publish."), admin.ItemURL(id))
}
