package assistant

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

// saved is the answer to every write.
type saved struct {
	summary
	Version  model.RevisionID `json:"version"`
	Changed  []string         `json:"changedFields"`
	Problems []problem        `json:"problems"`
	Notes    []string         `json:"notes,omitempty"`
}

// withFields lays what a tool was given over an item.
func (c *call) withFields(it model.Item, fields map[string]any) (model.Item, error) {
	if len(fields) == 0 {
		return it.Clone(), nil
	}
	encoded, err := json.Marshal(fields)
	if err != nil {
		return it, err
	}
	merged, err := transfer.MergeItem(c.state.Drafts, it, encoded)
	if _, isTooLong := errors.AsType[model.Problem](err); err != nil && !isTooLong {
		return it, advise("Nothing was changed. In fields, %v Call describe_kind with %q to see how each is written.", err, it.Kind())
	}
	return merged, err
}

// save stores one item, and the bytes that it brings.
func (c *call) save(action model.Action, it model.Item, files map[string][]byte) (saved, error) {
	before := c.state
	batch := model.Batch{Edits: []model.Edit{{From: before.Head(it.ID), Item: it}}, Files: files}
	err := c.Store.Apply(c.ctx, c.actor, action, batch)
	if _, movedOn := errors.AsType[db.MovedOn](err); movedOn {
		return saved{}, advise("%v Call read_item for its new version.", err)
	} else if err != nil {
		return saved{}, err
	}
	if err := c.readDrafts(); err != nil {
		return saved{}, err
	}
	answer := c.describeSaved(it)
	answer.Changed = changedFields(before.Drafts.Item(it.ID), it.Tidy())
	answer.Notes = append(answer.Notes, consequences(before, c.state, it.ID)...)
	return answer, nil
}

// describeSaved gives no version that would let the next change pass over a colleague's, who may have saved already.
func (c *call) describeSaved(it model.Item) saved {
	draft := c.state.Drafts[it.ID]
	answer := saved{summary: c.summarise(it), Version: draft.ID, Changed: []string{}, Problems: c.problemsOf(it.ID)}
	if draft.Digest != it.Tidy().Digest() && (draft.Via != c.actor.Via || draft.Author != c.actor.Name) {
		answer.Version, answer.Notes = 0, []string{"Someone else has saved it since. Call read_item before you change it again."}
	}
	return answer
}

// changedFields lists the paths that differ, apart from those that Imprint keeps by itself.
func changedFields(before, after model.Item) []string {
	paths := []string{}
	for _, difference := range model.Diff(before, after) {
		if slot := difference.Slot; !slot.Field.Managed && (slot.List == nil || !slot.List.Managed) {
			paths = append(paths, slot.Path)
		}
	}
	return paths
}

// consequences says what a token's write has done to a colleague's plans for an item.
func consequences(before, after *model.State, id model.ItemID) []string {
	var notes []string
	if before.Head(id) == after.Head(id) || before.Drafts[id].Digest == after.Drafts[id].Digest {
		return nil
	}
	key := after.Named(id).Key()
	if before.Changed(id) && before.ChosenReadiness(id) == model.ReadinessReady {
		notes = append(notes, fmt.Sprintf("%s had a change that was ready to publish. That is now held too, until a person marks the item ready.", key))
	}
	if len(before.Approvals(before.ChangeOf(id))) > 0 {
		notes = append(notes, fmt.Sprintf("%s had been approved. That approval does not cover this edit.", key))
	}
	if len(after.Scheduled[id]) > 0 {
		notes = append(notes, fmt.Sprintf("An earlier save of %s is scheduled, and goes out without this edit.", key))
	} else if len(before.Scheduled[id]) > 0 {
		notes = append(notes, fmt.Sprintf("%s is no longer scheduled, because its embargo now ends later.", key))
	}
	return notes
}
