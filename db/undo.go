package db

import (
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// PlanUndo works out what taking an import back would do. Whatever has been changed over it since stays.
func (s *Store) PlanUndo(ctx context.Context, id int64) (model.UndoPlan, error) {
	return read(ctx, s, func(tx *tx) (model.UndoPlan, error) { return tx.planUndo(id, &s.cache) })
}

// UndoImport takes an import back without showing it first.
func (s *Store) UndoImport(ctx context.Context, actor model.Actor, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		plan, err := tx.planUndo(id, &s.cache)
		if err != nil {
			return err
		}
		return tx.applyUndo(actor, plan)
	})
}

// ApplyUndo carries a plan out, unless any of its drafts has moved on.
func (s *Store) ApplyUndo(ctx context.Context, actor model.Actor, plan model.UndoPlan) error {
	return s.write(ctx, func(tx *tx) error { return tx.applyUndo(actor, plan) })
}

func (tx *tx) applyUndo(actor model.Actor, plan model.UndoPlan) error {
	imported := plan.Import
	marked, err := all(tx, scalar[int64], `UPDATE imports SET undone = 1 WHERE id = ? AND NOT undone RETURNING id`,
		imported.ID)
	if err != nil || len(marked) == 0 {
		return err
	}
	if imported.Undoes != 0 { // Undoing an undo imports again.
		if _, err := tx.apply(actor, model.Imported, plan.Batch, model.ItemImported); err != nil {
			return err
		}
		if err := tx.exec(`UPDATE imports SET undone = 0 WHERE id = ?`, imported.Undoes); err != nil {
			return err
		}
		return tx.auditSaying(actor, model.Imported, imported.Source, model.Say("items: %d", len(plan.Batch.Edits)))
	}
	changes, err := tx.apply(actor, model.ImportUndone, plan.Batch, model.ItemUnimported)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO imports (source, author, imported_at, changes, undoes, left_alone, at_revision)
		VALUES (?, ?, ?, ?, ?, ?, (SELECT max(id) FROM revisions))`,
		imported.Source, actor.Name, tx.now.UnixMilli(), toJSON(changes), imported.ID, len(plan.LeftAlone))
	if err != nil {
		return err
	}
	return tx.auditSaying(actor, model.ImportUndone, imported.Source, model.Say("items: %d", len(changes)))
}

func (tx *tx) planUndo(id int64, cache *stateCache) (model.UndoPlan, error) {
	imported, err := one(tx, importColumns, selectImports+`WHERE i.id = ?`, id)
	plan := model.UndoPlan{Import: imported}
	if err != nil || imported.Undone || len(imported.Changes) == 0 {
		return plan, err
	}
	covered, err := tx.undoneUnderneath(imported)
	if err != nil {
		return plan, err
	}
	for _, change := range imported.Changes {
		if err := tx.planReversal(&plan, change, covered[change.Item]); err != nil {
			return plan, err
		}
	}
	state, err := cache.current(tx)
	if err == nil && imported.Undoes != 0 {
		leaveOutTwins(&plan, state)
	}
	return plan, err
}

// leaveOutTwins keeps an import that is put back from adding what has been imported again since.
func leaveOutTwins(plan *model.UndoPlan, state *model.State) {
	taken := map[string]bool{}
	for _, draft := range state.Drafts {
		taken[draft.Item.Key()] = true
	}
	plan.Batch.Edits = slices.DeleteFunc(plan.Batch.Edits, func(edit model.Edit) bool {
		_, binned := state.Bin[edit.Item.ID]
		twin := binned && !edit.Delete && taken[edit.Item.Key()]
		if twin {
			message := model.Say("“%v” has been added again since, so this copy stays in the bin.", edit.Item.Called())
			plan.LeftAlone = append(plan.LeftAlone, message)
		}
		return twin
	})
}

// undoneUnderneath lists, newest first, the changes of earlier imports that were undone after this
// one had covered them. Taking this one back must not bring their text to light again.
func (tx *tx) undoneUnderneath(imported model.Import) (map[model.ItemID][]model.Change, error) {
	earlier, err := all(tx, importColumns,
		selectImports+`WHERE i.id < ? AND i.id != ? AND undo.at_revision >= ? ORDER BY i.id DESC`,
		imported.ID, imported.Undoes, imported.Changes[0].To)
	covered := map[model.ItemID][]model.Change{}
	for _, each := range earlier {
		for _, change := range each.Changes {
			covered[change.Item] = append(covered[change.Item], change)
		}
	}
	return covered, err
}

func (tx *tx) planReversal(plan *model.UndoPlan, change model.Change, covered []model.Change) error {
	current, err := tx.draft(change.Item)
	if err != nil {
		return err
	}
	before, after, err := tx.endsOf(change)
	if err != nil {
		return err
	}
	sources := []model.RevisionID{change.From}
	for _, earlier := range covered {
		sources = append(sources, earlier.From)
		first, second, err := tx.endsOf(earlier)
		if err != nil {
			return err
		}
		before, _ = model.Reverse(first, second, before)
	}
	reversed, leftAlone := model.Reverse(before, after, current)
	if reversed.Deleted != current.Deleted || !reversed.Item.Equal(current.Item) {
		plan.Batch.Edits = append(plan.Batch.Edits, model.Edit{
			From: current.ID, Item: reversed.Item, Delete: reversed.Deleted, BringsBack: sources,
		})
	}
	plan.LeftAlone = slices.Concat(plan.LeftAlone, leftAlone)
	return nil
}

// endsOf loads a change's revisions. An item that it added was, before that, as good as deleted.
func (tx *tx) endsOf(change model.Change) (before, after model.Revision, err error) {
	revisions, err := tx.revisions([]model.RevisionID{change.From, change.To})
	before, existed := revisions[change.From]
	if !existed {
		before = model.Revision{Item: model.NewItem(change.Item), Deleted: !change.Item.Fixed()}
	}
	return before, revisions[change.To], err
}
