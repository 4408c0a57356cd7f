package web

import (
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) planUndo(r *request) (model.UndoPlan, admin.UndoScreen, error) {
	state, stateErr := a.Store.State(r.Context())
	plan, planErr := a.Store.PlanUndo(r.Context(), r.id("id"))
	if err := errors.Join(stateErr, planErr); err != nil {
		return plan, admin.UndoScreen{}, err
	}
	screen := admin.UndoScreen{Import: plan.Import, Diffs: r.batchDiffs(state, plan.Batch), LeftAlone: plan.LeftAlone}
	var shown []string
	for _, edit := range plan.Batch.Edits {
		id := edit.Item.ID
		if _, isLive := state.Live[id]; isLive && edit.Delete {
			screen.Leaving++
		}
		if len(state.Scheduled[id]) > 0 && (edit.Delete || plan.Import.Undoes == 0) {
			screen.Unscheduled = append(screen.Unscheduled, id)
		}
		if err := r.actor().MayChange(id.Kind()); err != nil {
			screen.Refusal = model.MessageOf(err)
		}
		shown = append(shown, fmt.Sprint(id, edit.From, edit.Delete, edit.Item.Digest()))
	}
	screen.Shown = admin.Fingerprint(shown, screen.Leaving, screen.Unscheduled, len(plan.LeftAlone))
	return plan, screen, nil
}

func alreadyUndone(r *request) error {
	return r.done(model.Say("That has been done already."), "/transfer")
}

func (a *App) showUndo(r *request) error {
	plan, screen, err := a.planUndo(r)
	if err != nil {
		return err
	}
	if plan.Import.Undone {
		return alreadyUndone(r)
	}
	return r.render(admin.UndoPreview(screen))
}

// undoImport does only what its form showed. A script's form shows nothing, and is not checked.
func (a *App) undoImport(r *request) error {
	plan, screen, err := a.planUndo(r)
	switch {
	case err != nil:
		return err
	case plan.Import.Undone:
		return alreadyUndone(r)
	case r.PostForm.Has(admin.ShownField) && r.PostForm.Get(admin.ShownField) != screen.Shown:
		return draftsChangedMeanwhile()
	}
	if err := a.Store.ApplyUndo(r.Context(), r.actor(), plan); err != nil {
		return err
	}
	said := model.Say("The import is undone.")
	if plan.Import.Undoes != 0 {
		said = model.Say("The import is back in the drafts.")
	}
	const mostNamed = 5
	said = model.Sentences(append([]model.Message{said}, plan.LeftAlone[:min(len(plan.LeftAlone), mostNamed)]...)...)
	if rest := len(plan.LeftAlone) - mostNamed; rest > 0 {
		said = model.Sentences(said, model.Say("Other later changes that stay: %d.", rest))
	}
	return r.done(said, "/transfer")
}
