package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) previewUpload(r *request) error {
	u, err := a.uploaded(r)
	if err != nil {
		return err
	}
	state, plan, err := a.preview(r, u)
	if err != nil {
		return err
	}
	screen := admin.ImportScreen{
		Name:    u.name,
		Unknown: plan.Unknown,
		Notes:   plan.Notes,
		Diffs:   r.batchDiffs(state, plan.Batch),
		Shown:   plan.shown(state),
	}
	for _, c := range plan.Conflicts {
		conflict := admin.ImportConflict{Key: c.Key, Item: c.Item, Slot: c.Slot, Here: c.Before, There: c.After}
		screen.Conflicts = append(screen.Conflicts, conflict)
	}
	for _, newer := range plan.newer {
		diff := admin.ItemDiff{
			Before:  newer.Kept.Item,
			After:   newer.Overwritten.Item,
			Added:   newer.Kept.Deleted,
			Removed: newer.Overwritten.Deleted,
		}
		screen.Newer = append(screen.Newer, admin.NewerWork{ItemDiff: diff, Author: newer.Author})
	}
	return r.render(admin.ImportPreview(screen))
}

// previewOrTransfer is where a refused import is shown: its preview, if there still is one.
func (a *App) previewOrTransfer(r *request) error {
	if a.previewUpload(r) == nil {
		return nil
	}
	return a.showTransfer(r)
}

// batchDiffs shows what a batch would do to the drafts, and lets the screen name the items that it adds.
func (r *request) batchDiffs(state *model.State, batch model.Batch) []admin.ItemDiff {
	var all []admin.ItemDiff
	r.upcoming = model.Snapshot{}
	for _, edit := range batch.Edits {
		id := edit.Item.ID
		_, exists := state.Drafts[id]
		diff := admin.ItemDiff{
			Before:  state.Drafts.Item(id),
			After:   edit.Item,
			Added:   !exists && !id.Fixed(),
			Removed: edit.Delete,
		}
		if edit.Delete {
			diff.After = model.NewItem(id)
		}
		r.upcoming.Put(model.Revision{Item: edit.Item, Deleted: edit.Delete})
		all = append(all, diff)
	}
	return all
}
