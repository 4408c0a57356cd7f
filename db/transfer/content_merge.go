package transfer

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Merge says how a content file meets work that is newer than it.
type Merge struct {
	// Drafts are today's. Origin is the drafts that the file was made from, or nil if that is not known.
	Drafts, Origin model.Snapshot
	// Bin is as in model.State, for an item that the file brings back.
	Bin map[model.ItemID]model.RevisionID
	// Scheduled is as in model.State, for an item that the file deletes.
	Scheduled map[model.ItemID][]model.ScheduledChange
	Replace   bool
	// Partial leaves a field that is absent as it is, and so too the items' order. A null then empties a value.
	Partial bool
	// Actor is who imports. What they may not change is skipped.
	Actor model.Actor
	// Overwrite, which may be nil, says whether the file wins over an item's newer work.
	Overwrite func(model.ItemID) bool
}

// Newer is an item that has changed here since the file was made, in a way that the file would undo.
type Newer struct {
	// Kept is the draft with only what the file itself changed, and Overwritten the draft if the file wins.
	Kept, Overwritten model.Revision
	// Author made the latest change. It is empty if that was a deletion.
	Author string
}

// MergePlan is a Plan, with the newer work that it leaves alone unless told to overwrite it.
type MergePlan struct {
	Plan
	Newer []Newer
	// Skipped lists the items that differ in the file, and that the actor may not change.
	Skipped []model.ItemID
}

// Plan is PlanContent for a file that may be older than the drafts.
func (f ContentFile) Plan(m Merge) (MergePlan, error) {
	if m.Origin == nil {
		m.Origin = m.Drafts
	}
	im, err := f.readInto(m.meeting(), m)
	if err != nil {
		return MergePlan{}, err
	}
	if m.Partial && len(im.unresolved) > 0 { // Leaving it out would erase the reference that is there.
		return MergePlan{}, im.unresolved[0]
	}
	merged := newPlanner(m.Drafts)
	merged.files = im.files
	merged.spooled = im.spooled
	merged.notes = im.notes
	var newer []Newer
	var skipped []model.ItemID
	for _, id := range im.mentioned() {
		wanted, listed := im.result[id]
		if !listed {
			wanted = model.Revision{Item: model.NewItem(id), Deleted: true}
		}
		kept, overwritten := m.outcomes(wanted)
		if m.Actor.MayChange(id.Kind()) != nil {
			if !overwritten.Item.Equal(m.Drafts.Item(id)) {
				skipped = append(skipped, id)
				merged.note(model.Say("“%v” differs in the file, and is skipped: only an admin can change it.", wanted.Item.Called()))
			}
			continue
		}
		if kept.Deleted != overwritten.Deleted || kept.Item.Digest() != overwritten.Item.Digest() {
			newer = append(newer, Newer{Kept: kept, Overwritten: overwritten, Author: m.Drafts[id].Author})
			if m.Overwrite != nil && m.Overwrite(id) {
				kept = overwritten
			}
		}
		merged.result.Put(kept)
	}
	plan := merged.plan()
	plan.Batch.Bookmark = f.Bookmark
	for i, edit := range plan.Batch.Edits {
		plan.Batch.Edits[i].From = max(edit.From, m.Bin[edit.Item.ID])
		if edit.Delete && len(m.Scheduled[edit.Item.ID]) > 0 {
			note := model.Say("Deleting “%v” takes it out of its schedule.", edit.Item.Called())
			plan.Notes = append(plan.Notes, note)
		}
	}
	if !m.Partial {
		plan = plan.namingWhatIsEmptied(m.Drafts)
	}
	return MergePlan{Plan: plan, Newer: newer, Skipped: skipped}, nil
}

// meeting is the drafts that the file's names are matched against: those of its own time, and any added since.
func (m Merge) meeting() model.Snapshot {
	meeting, addedKeys := model.Snapshot{}, map[string]bool{}
	for id, draft := range m.Drafts {
		if _, existed := m.Origin[id]; !existed && !id.Fixed() {
			meeting[id] = draft
			addedKeys[draft.Item.Key()] = true
		}
	}
	for id, draft := range m.Origin {
		if _, remains := m.Drafts[id]; remains || !addedKeys[draft.Item.Key()] {
			meeting[id] = draft
		}
	}
	return meeting
}

// mentioned lists, in order, the items that the file holds or deletes.
func (im *importer) mentioned() []model.ItemID {
	var ids []model.ItemID
	for id, revision := range im.result {
		if revision.ID == 0 { // Only what was read from the file is no stored revision.
			ids = append(ids, id)
		}
	}
	for id := range im.drafts {
		if _, remains := im.result[id]; !remains {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, model.CompareIDs)
	return ids
}

// outcomes gives an item's draft if newer work is left alone, and if the file wins.
func (m Merge) outcomes(wanted model.Revision) (kept, overwritten model.Revision) {
	id := wanted.Item.ID
	origin, existed := m.Origin[id]
	draft, exists := m.Drafts[id]
	switch {
	case origin.ID == draft.ID:
		return wanted, wanted
	case existed && !exists:
		return model.Revision{Item: model.NewItem(id), Deleted: true}, wanted
	case wanted.Deleted && origin.Digest == draft.Digest:
		return wanted, wanted
	case wanted.Deleted:
		return draft, wanted
	}
	both, _ := model.Merge(m.Origin.Item(id), wanted.Item, draft.Item)
	return model.Revision{Item: both.AsEditOf(draft.Item)}, model.Revision{Item: wanted.Item.AsEditOf(draft.Item)}
}
