package db

import (
	"context"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Hold marks items as not ready, which also takes them out of their schedules.
func (s *Store) Hold(ctx context.Context, actor model.Actor, ids ...model.ItemID) error {
	return s.write(ctx, func(tx *tx) error {
		for _, id := range ids {
			if err := tx.markNotReady(actor, id); err != nil {
				return err
			}
		}
		return nil
	})
}

func (tx *tx) markNotReady(actor model.Actor, id model.ItemID) error {
	if err := actor.MayChange(id.Kind()); err != nil {
		return err
	}
	if err := tx.takeOutOfSchedules(actor, id); err != nil {
		return err
	}
	marked, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM holds WHERE item_id = ? AND reason = ?)`, id, model.HeldByHand)
	if err != nil || marked {
		return err
	}
	if err := tx.putHold(actor, id, model.HeldByHand); err != nil {
		return err
	}
	return tx.auditByID(actor, model.MarkedNotReady, id)
}

// MarkReady lets changes go out with the next publish, instead of being held or scheduled.
// It refuses them all if any draft is no longer the one that was seen.
func (s *Store) MarkReady(ctx context.Context, actor model.Actor, seen ...model.Change) error {
	return s.write(ctx, func(tx *tx) error {
		for _, change := range seen {
			if err := tx.markReady(actor, change); err != nil {
				return err
			}
		}
		return nil
	})
}

func (tx *tx) markReady(actor model.Actor, seen model.Change) error {
	if err := actor.MayChange(seen.Item.Kind()); err != nil {
		return err
	}
	draft, draftErr := tx.draft(seen.Item)
	digest, digestErr := one(tx, scalar[string], `SELECT ifnull((SELECT digest FROM revisions WHERE id = ?), '')`, seen.To)
	if err := errors.Join(draftErr, digestErr); err != nil {
		return err
	}
	if draft.Digest != digest {
		return tx.movedOn(draft)
	}
	if err := tx.takeOutOfSchedules(actor, seen.Item); err != nil {
		return err
	}
	lifted, err := all(tx, scalar[bool], `DELETE FROM holds WHERE item_id = ? RETURNING lifted`, seen.Item)
	if err != nil || !slices.Contains(lifted, false) {
		return err
	}
	return tx.auditByID(actor, model.MarkedReady, seen.Item)
}

func (tx *tx) putHold(actor model.Actor, id model.ItemID, reason model.HoldReason) error {
	return tx.exec(`INSERT OR REPLACE INTO holds (item_id, reason, author, held_at) VALUES (?, ?, ?, ?)`, id, reason, actor.Name, tx.now.UnixMilli())
}

// followRevision keeps an item's readiness true to a revision that has just been saved.
func (tx *tx) followRevision(actor model.Actor, action model.Action, edit model.Edit) error {
	id := edit.Item.ID
	// An image needs no hold: it is public only through a page that shows it.
	if action == model.Created && actor.UserID != 0 && id.Kind() != model.KindImage {
		return tx.putHold(actor, id, model.HeldAsNew)
	}
	takesBack := edit.Delete || action == model.Discarded || action == model.ImportUndone
	if takesBack && !edit.KeepSchedule {
		if err := tx.takeOutOfSchedules(actor, id); err != nil {
			return err
		}
	}
	return tx.judgeRollbackHold(id)
}

// holdUndone notes the live revisions that a rollback is about to replace. Any other hold stays as it is.
func (tx *tx) holdUndone(actor model.Actor, items []model.ItemID) error {
	return tx.exec(`INSERT INTO holds (item_id, reason, author, held_at, undone)
		SELECT id, ?1, ?2, ?3, json_array(ifnull(live_revision_id, 0)) FROM items WHERE id IN (SELECT value FROM json_each(?4))
		ON CONFLICT (item_id) DO UPDATE SET author = ?2, held_at = ?3, undone = json_insert(undone, '$[#]', excluded.undone -> 0) WHERE reason = ?1`,
		model.HeldByRollback, actor.Name, tx.now.UnixMilli(), toJSON(items))
}

// judgeRollbackHold lifts a rollback's hold while the draft has none of the undone text.
// The hold is kept, because Undo or History can bring that text back.
func (tx *tx) judgeRollbackHold(id model.ItemID) error {
	type row struct {
		draft, live model.RevisionID
		undone      []model.RevisionID
	}
	hold, err := one(tx, func(r *row) []any { return []any{&r.draft, &r.live, fromJSON{&r.undone}} },
		`SELECT revision_id, ifnull(live_revision_id, 0), undone FROM holds JOIN items ON items.id = item_id WHERE item_id = ? AND reason = ?`,
		id, model.HeldByRollback)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	revisions, err := tx.revisions(append(hold.undone, hold.draft, hold.live))
	if err != nil {
		return err
	}
	at := func(revision model.RevisionID) model.Item {
		return model.Item{ID: id, Values: revisions[revision].Item.Values}
	}
	carries := slices.ContainsFunc(hold.undone, func(undone model.RevisionID) bool {
		return model.CarriesUndone(at(hold.draft), at(undone), at(hold.live))
	})
	return tx.exec(`UPDATE holds SET lifted = ?1 WHERE item_id = ?2 AND lifted != ?1`, !carries, id)
}

// endHolds follows a publish that picked items. A hold stays if the draft has text that did not go out.
func (tx *tx) endHolds(items []model.ItemID) error {
	return tx.exec(`DELETE FROM holds WHERE item_id IN (SELECT value FROM json_each(?)) AND (reason = ? OR EXISTS (
			SELECT 1 FROM items i JOIN revisions draft ON draft.id = i.revision_id LEFT JOIN revisions live ON live.id = i.live_revision_id
			WHERE i.id = holds.item_id AND draft.digest = ifnull(live.digest, '')))`, toJSON(items), model.HeldForSchedule)
}

// readReadiness fills in a state's holds and scheduled changes.
func (tx *tx) readReadiness(state *model.State) error {
	state.Held, state.Holds = map[model.ItemID]bool{}, map[model.ItemID]model.Hold{}
	var id model.ItemID
	var hold model.Hold
	err := tx.each([]any{&id, &hold.ID, &hold.Reason, &hold.Author, millis{&hold.At}},
		func() { state.Held[id], state.Holds[id] = true, hold },
		`SELECT item_id, id, reason, author, held_at FROM holds WHERE NOT lifted`)
	if err != nil {
		return err
	}
	waiting, err := tx.waitingSchedules()
	state.Scheduled = map[model.ItemID][]model.ScheduledChange{}
	for _, schedule := range waiting {
		for _, change := range schedule.Changes {
			scheduled := model.ScheduledChange{Change: change, Schedule: schedule.ID, RunAt: schedule.RunAt}
			state.Scheduled[change.Item] = append(state.Scheduled[change.Item], scheduled)
		}
	}
	return err
}
