package db

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Hold marks items as not ready, which also takes them out of their schedules.
func (s *Store) Hold(ctx context.Context, actor model.Actor, ids ...model.ItemID) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.takeOutOfSchedules(actor, ids); err != nil {
			return err
		}
		for _, id := range ids {
			if err := tx.markNotReady(actor, id); err != nil {
				return err
			}
		}
		return nil
	})
}

// HoldLaterEdits is Hold for an item that is to stay in its schedules: only what they do not publish is held.
func (s *Store) HoldLaterEdits(ctx context.Context, actor model.Actor, id model.ItemID) error {
	return s.write(ctx, func(tx *tx) error { return tx.markNotReady(actor, id) })
}

func (tx *tx) markNotReady(actor model.Actor, id model.ItemID) error {
	if err := actor.MayChange(id.Kind()); err != nil {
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

// MarkReady lets changes go out with the next publish, instead of being held or scheduled, and so too what was
// held with them. It refuses them all if any draft is no longer the one that was seen.
func (s *Store) MarkReady(ctx context.Context, actor model.Actor, seen ...model.Change) error {
	return s.write(ctx, func(tx *tx) error {
		if err := tx.markAllReady(actor, seen); err != nil {
			return err
		}
		return tx.readyAttachments(actor, itemsOf(seen))
	})
}

// MarkOnlyReady is MarkReady without the attachments, as for a screen on which each has a tick of its own.
func (s *Store) MarkOnlyReady(ctx context.Context, actor model.Actor, seen ...model.Change) error {
	return s.write(ctx, func(tx *tx) error { return tx.markAllReady(actor, seen) })
}

func (tx *tx) markAllReady(actor model.Actor, seen []model.Change) error {
	if err := tx.takeOutOfSchedules(actor, itemsOf(seen)); err != nil {
		return err
	}
	for _, change := range seen {
		if err := tx.markReady(actor, change); err != nil {
			return err
		}
	}
	return nil
}

func (tx *tx) markReady(actor model.Actor, seen model.Change) error {
	if err := cmp.Or(actor.MayVouch(), actor.MayChange(seen.Item.Kind())); err != nil {
		return err
	}
	if err := tx.refuseIfMovedOn(actor, seen); err != nil {
		return err
	}
	// An owner cannot approve their token's work, so this is their answer to its request.
	if err := tx.exec(`DELETE FROM review_requests WHERE item_id = ?1 AND reviewer_id = ?2 AND asker_id = ?2`, seen.Item, actor.UserID); err != nil {
		return err
	}
	lifted, err := all(tx, scalar[bool], `DELETE FROM holds WHERE item_id = ? RETURNING lifted`, seen.Item)
	if err != nil || !slices.Contains(lifted, false) {
		return err
	}
	return tx.auditByID(actor, model.MarkedReady, seen.Item)
}

func (tx *tx) putHold(actor model.Actor, id model.ItemID, reason model.HoldReason) error {
	err := tx.exec(`INSERT OR REPLACE INTO holds (item_id, reason, author, held_at) VALUES (?, ?, ?, ?)`, id, reason, actor.Name, tx.now.UnixMilli())
	if err != nil {
		return err
	}
	return tx.holdAttachments(actor, id)
}

// holdTokensWrite follows every save that changes content. A schedule keeps the earlier save that it names.
func (tx *tx) holdTokensWrite(actor model.Actor, id model.ItemID) error {
	if actor.Via == "" {
		return nil
	}
	return tx.holdWhileChanged(actor, id, model.HeldByToken)
}

// holdWhileChanged puts a hold that ends if its change is discarded. So it leaves a person's own "Not ready"
// in place, and keeps what a rollback undid.
func (tx *tx) holdWhileChanged(actor model.Actor, id model.ItemID, reason model.HoldReason) error {
	err := tx.exec(`INSERT OR REPLACE INTO holds (item_id, reason, author, via, held_at, undone)
		SELECT ?1, ?2, ?3, ?4, ?5, ifnull((SELECT undone FROM holds WHERE item_id = ?1), '[]')
		WHERE NOT EXISTS (SELECT 1 FROM holds WHERE item_id = ?1 AND reason = ?6)`,
		id, reason, actor.Name, actor.Via, tx.now.UnixMilli(), model.HeldByHand)
	if err != nil {
		return err
	}
	return tx.holdAttachments(actor, id)
}

// followRevision keeps an item's hold true to an edit that has just replaced a revision.
func (tx *tx) followRevision(actor model.Actor, action model.Action, edit model.Edit, replaced model.RevisionID) error {
	id := edit.Item.ID
	// What is in the library needs no hold: it is public only through what uses it.
	if action == model.Created && actor.UserID != 0 && !id.Kind().InLibrary() {
		return tx.putHold(actor, id, model.HeldAsNew)
	}
	err := tx.exec(`UPDATE items SET held_until = ?2 WHERE id = ?1 AND EXISTS (SELECT 1 FROM holds WHERE item_id = ?1 AND NOT lifted)`, id, replaced)
	if err != nil {
		return err
	}
	if len(edit.BringsBack) > 0 && !edit.Delete {
		if err := tx.holdAgain(actor, id, edit.BringsBack); err != nil {
			return err
		}
	}
	return tx.judgeRollbackHold(id)
}

// holdAgain is for text that comes back from revisions which were held and never published.
// Whoever ended that hold was looking at other text.
func (tx *tx) holdAgain(actor model.Actor, id model.ItemID, sources []model.RevisionID) error {
	unseen, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM items i JOIN revisions source ON source.item_id = i.id
		WHERE i.id = ?1 AND source.id IN (SELECT value FROM json_each(?2)) AND source.id <= i.held_until AND source.digest != ''
			AND source.digest NOT IN (SELECT digest FROM revisions r WHERE r.item_id = ?1
				AND (r.id = i.live_revision_id OR EXISTS (SELECT 1 FROM release_changes WHERE revision_id = r.id)))
			AND NOT EXISTS (SELECT 1 FROM holds WHERE item_id = ?1 AND reason NOT IN (?3, ?4)))`,
		id, toJSON(sources), model.HeldForSchedule, model.HeldByRollback)
	if err != nil || !unseen {
		return err
	}
	return tx.putHold(actor, id, model.HeldAgain)
}

// takeBack takes items out of their schedules. One that is left with no change needs no review, and no hold that was for the change.
func (tx *tx) takeBack(actor model.Actor, ids []model.ItemID) error {
	if err := tx.takeOutOfSchedules(actor, ids); err != nil {
		return err
	}
	err := tx.exec(`DELETE FROM holds WHERE item_id IN (SELECT value FROM json_each(?)) AND reason IN (?, ?, ?, ?) AND undone = '[]' AND `+draftIsLive("holds"),
		toJSON(ids), model.HeldForSchedule, model.HeldWithItem, model.HeldByToken, model.HeldForReview)
	if err != nil {
		return err
	}
	return errors.Join(tx.resumeRollbackHolds(ids), tx.endReviews(ids))
}

// resumeRollbackHolds is for those that lay under the hold of a change which is now gone.
func (tx *tx) resumeRollbackHolds(ids []model.ItemID) error {
	resumed, err := all(tx, scalar[model.ItemID], `UPDATE holds SET reason = ?, via = ''
		WHERE item_id IN (SELECT value FROM json_each(?)) AND reason IN (?, ?) AND `+draftIsLive("holds")+` RETURNING item_id`,
		model.HeldByRollback, toJSON(ids), model.HeldByToken, model.HeldForReview)
	for _, id := range resumed {
		err = errors.Join(err, tx.judgeRollbackHold(id))
	}
	return err
}

// holdUndone notes the live revisions that a rollback is about to replace. Any other hold keeps its reason.
func (tx *tx) holdUndone(actor model.Actor, items []model.ItemID) error {
	return tx.exec(`INSERT INTO holds (item_id, reason, author, held_at, undone)
		SELECT id, ?1, ?2, ?3, json_array(ifnull(live_revision_id, 0)) FROM items WHERE id IN (SELECT value FROM json_each(?4))
		ON CONFLICT (item_id) DO UPDATE SET author = iif(reason = ?1, ?2, author), held_at = ?3,
			undone = json_insert(undone, '$[#]', excluded.undone -> 0) WHERE reason IN (?1, ?5, ?6)`,
		model.HeldByRollback, actor.Name, tx.now.UnixMilli(), toJSON(items), model.HeldByToken, model.HeldForReview)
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

// draftIsLive is a condition on a row of a table that has an item_id.
func draftIsLive(table string) string {
	return `EXISTS (SELECT 1 FROM items i JOIN revisions draft ON draft.id = i.revision_id LEFT JOIN revisions live ON live.id = i.live_revision_id
		WHERE i.id = ` + table + `.item_id AND draft.digest = ifnull(live.digest, ''))`
}

// endHolds follows a publish that picked items. A hold stays if the draft has text that did not go out.
func (tx *tx) endHolds(items []model.ItemID) error {
	return tx.exec(`DELETE FROM holds WHERE item_id IN (SELECT value FROM json_each(?)) AND (reason = ? OR `+draftIsLive("holds")+`)`,
		toJSON(items), model.HeldForSchedule)
}

func revisionsOf(changes []model.Change) []model.RevisionID {
	ids := make([]model.RevisionID, len(changes))
	for i, change := range changes {
		ids[i] = change.To
	}
	return ids
}

func itemsOf(changes []model.Change) []model.ItemID {
	ids := make([]model.ItemID, len(changes))
	for i, change := range changes {
		ids[i] = change.Item
	}
	return ids
}

// readReadiness fills in a state's holds, verdicts and scheduled changes.
func (tx *tx) readReadiness(state *model.State) error {
	state.Held, state.Holds = map[model.ItemID]bool{}, map[model.ItemID]model.Hold{}
	var id model.ItemID
	var hold model.Hold
	err := tx.each([]any{&id, &hold.ID, &hold.Reason, &hold.Author, &hold.Via, millis{&hold.At}},
		func() { state.Held[id], state.Holds[id] = true, hold },
		`SELECT item_id, id, reason, author, via, held_at FROM holds WHERE NOT lifted`)
	if err != nil {
		return err
	}
	if err := tx.readVerdicts(state); err != nil {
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
