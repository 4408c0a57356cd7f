package db

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

// TakesStarter reports whether the starter content would replace nothing that anyone wrote.
func TakesStarter(state *model.State) bool {
	for id := range state.Drafts {
		if id.Kind() == model.KindService {
			return false
		}
	}
	return state.Drafts[model.KindGuidance.ID()].Digest == ""
}

// UseStarter imports the starter content into a site that takes it.
func (s *Store) UseStarter(ctx context.Context, actor model.Actor) error {
	state, err := s.State(ctx)
	if err != nil {
		return err
	}
	if !TakesStarter(state) {
		return model.Say("This site already has services or guidance, which the starter content would replace.")
	}
	plan, err := transfer.PlanContent(transfer.Starter(), state.Drafts, false)
	if err != nil {
		return err
	}
	// Contact details that someone has begun are worth more than the starter's checklist.
	plan.Batch.Edits = slices.DeleteFunc(plan.Batch.Edits, func(edit model.Edit) bool {
		return state.Drafts[edit.Item.ID].Digest != ""
	})
	_, err = s.Import(ctx, actor, model.StarterName, plan.Batch)
	return err
}
