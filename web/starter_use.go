package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

func (a *App) useStarter(r *request) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	if !blank(state) {
		return model.Say("This site already has services or guidance, which the starter content would replace.")
	}
	plan, err := transfer.PlanContent(transfer.Starter(), state.Drafts, false)
	if err != nil {
		return err
	}
	// Contact details that someone has begun are worth more than the starter's checklist.
	plan.Batch.Edits = slices.DeleteFunc(plan.Batch.Edits, func(edit model.Edit) bool { return state.Drafts[edit.Item.ID].Digest != "" })
	if _, err := a.Store.Import(r.Context(), r.actor(), "starter.json", plan.Batch); err != nil {
		return err
	}
	return r.done(model.Say("The starter content is in the drafts. Make it your own, then describe the company."), "/")
}

// blank reports whether the starter content would replace nothing that anyone wrote.
func blank(state *model.State) bool {
	for id := range state.Drafts {
		if id.Kind() == model.KindService {
			return false
		}
	}
	return state.Drafts[model.KindGuidance.ID()].Digest == ""
}
