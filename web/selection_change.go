package web

import (
	"errors"
	"fmt"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// changeSelection does one thing to all the ticked items of a list, or to none.
func (a *App) changeSelection(r *request) error {
	back := localURL(r.PostForm.Get(admin.BackField))
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	seen, err := r.selection(state)
	if err == nil && r.PostForm.Get("do") == admin.DeleteSelected {
		return a.deleteSelection(r, seen, back)
	}
	var said model.Message
	if err == nil {
		said, err = a.applyToSelection(r, state, seen)
	}
	return r.doneUnlessRefused(said, err, back)
}

// selection reads the ticked rows of a list, as the list showed them.
func (r *request) selection(state *model.State) ([]model.Change, error) {
	var seen []model.Change
	for _, value := range r.PostForm[admin.SelectedField] {
		var change model.Change
		var stamp string
		if _, err := fmt.Sscan(value, &change.Item, &change.To, &stamp); err != nil {
			return nil, unreadableForm()
		}
		if state.Head(change.Item) == 0 || change.Item.Fixed() {
			return nil, db.ErrNotFound
		}
		// Holding something back overrules nobody, unless it undoes their schedule.
		holdsBack := r.PostForm.Get("do") == admin.HoldSelected && len(state.Scheduled[change.Item]) == 0
		if err := db.RefuseIfKeptBack(state, change.Item, stamp); err != nil && !holdsBack {
			return nil, err
		}
		seen = append(seen, change)
	}
	if len(seen) == 0 {
		return nil, model.Say("Tick at least one item first.")
	}
	return seen, nil
}

// doneUnlessRefused goes back to a list either way, which then shows its items as they are now.
func (r *request) doneUnlessRefused(said model.Message, err error, back string) error {
	refusal, refused := errors.AsType[model.Message](err)
	if refused && !is[model.Forbidden](err) && !is[db.Unavailable](err) {
		return r.notDone(refusal, back)
	} else if err != nil {
		return err
	}
	return r.done(said, back)
}

func (a *App) applyToSelection(r *request, state *model.State, seen []model.Change) (model.Message, error) {
	ctx, actor, count := r.Context(), r.actor(), len(seen)
	switch do := r.PostForm.Get("do"); do {
	case admin.ReadySelected:
		said := model.Say("Marked as ready: %d.", count)
		isEmbargoed := func(c model.Change) bool { return state.Readiness(c.Item) == model.ReadinessEmbargoed }
		if slices.ContainsFunc(seen, isEmbargoed) {
			said = model.Sentences(said, model.Say("An embargo still holds until its time."))
		}
		return said, a.Store.MarkReady(ctx, actor, seen...)
	case admin.HoldSelected:
		ids := make([]model.ItemID, count)
		for i, change := range seen {
			ids[i] = change.Item
		}
		err := a.Store.Hold(ctx, actor, ids...)
		return model.Say("Marked as not ready, and taken out of any schedule: %d.", count), err
	case admin.HideSelected:
		err := a.Store.EditEach(ctx, actor, seen, func(it model.Item) { it.SetHidden(true) })
		return model.Say("Hidden in the drafts: %d.", count), err
	case admin.ShowSelected:
		err := a.Store.EditEach(ctx, actor, seen, func(it model.Item) { it.SetHidden(false) })
		return model.Say("No longer hidden in the drafts: %d.", count), err
	case admin.TagSelected, admin.UntagSelected:
		tag, err := a.Store.TagEach(ctx, actor, seen, r.PostForm.Get("with"), do == admin.TagSelected)
		if do == admin.UntagSelected {
			return model.Say("Without the tag “%s” now: %d.", tag, count), err
		}
		return model.Say("Given the tag “%s”: %d.", tag, count), err
	}
	return model.Message{}, model.Say("Choose what to do with the ticked items.")
}
