package assistant

import (
	"context"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

// Merged is what a partial content file changed, or would.
type Merged struct {
	DryRun bool `json:"dryRun"`
	// Exported is the bookmark of the drafts that a dry run saw. In the file, it protects what is edited after that.
	Exported string       `json:"exported,omitempty"`
	Changes  []mergedItem `json:"changes"`
	Problems []problem    `json:"problems"`
	// LeftAlone holds the keys of the items in which newer work won over the file.
	LeftAlone []string `json:"leftAlone"`
	Notes     []string `json:"notes"`
}

type mergedItem struct {
	Key    string   `json:"key"`
	Action string   `json:"action"`
	Fields []string `json:"fields"`
}

// MergeDrafts lays a partial content file over the drafts, whole or not at all.
func (d *Desk) MergeDrafts(ctx context.Context, who Identify, file transfer.ContentFile, dryRun bool) (Merged, error) {
	d.Processing.Lock()
	defer d.Processing.Unlock()
	c, err := d.begin(ctx, who)
	if err != nil {
		return Merged{}, err
	}
	merge := transfer.Merge{Drafts: c.state.Drafts, Bin: c.state.Bin, Partial: true, Actor: c.actor}
	plan, err := d.Store.PlanImport(ctx, db.ContentImport{File: file, Merge: merge})
	if err != nil {
		return Merged{}, err
	}
	if len(plan.Skipped) > 0 {
		return Merged{}, c.actor.MayChange(plan.Skipped[0].Kind())
	}
	answer := describeMerge(c.state, plan)
	answer.DryRun = dryRun
	answer.Problems = describeProblems(c.draft.ProblemsAfter(plan.Batch.Edits), nil)
	if dryRun {
		answer.Exported, err = d.Store.Bookmark(ctx, c.state)
		return answer, err
	}
	if _, err := d.Store.Import(ctx, c.actor, "drafts.json", plan.Batch); err != nil {
		return Merged{}, err
	}
	after, err := d.Store.State(ctx)
	if err != nil {
		return Merged{}, err
	}
	for _, edit := range plan.Batch.Edits {
		answer.Notes = append(answer.Notes, consequences(c.state, after, edit.Item.ID)...)
	}
	return answer, nil
}

func describeMerge(state *model.State, plan transfer.MergePlan) Merged {
	answer := Merged{Changes: []mergedItem{}, LeftAlone: []string{}, Notes: []string{}}
	for _, edit := range plan.Batch.Edits {
		fields := changedFields(state.Drafts.Item(edit.Item.ID), edit.Item)
		change := mergedItem{Key: edit.Item.Key(), Action: "change", Fields: fields}
		if _, exists := state.Drafts[edit.Item.ID]; !exists && !edit.Item.ID.Fixed() {
			change.Action = "add"
		}
		answer.Changes = append(answer.Changes, change)
	}
	for _, newer := range plan.Newer {
		answer.LeftAlone = append(answer.LeftAlone, newer.Overwritten.Item.Key())
	}
	for _, note := range plan.Notes {
		answer.Notes = append(answer.Notes, note.Error())
	}
	return answer
}
