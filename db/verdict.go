package db

import (
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// giveVerdict takes the state as it was before the transaction wrote anything. The same verdict twice counts once.
func (tx *tx) giveVerdict(actor model.Actor, state *model.State, seen model.Change, verdict model.Verdict) error {
	if err := actor.MayVouch(); err != nil {
		return err
	}
	id := seen.Item
	if err := tx.refuseUnlessReviewable(actor, state, seen); err != nil {
		return err
	}
	parts, partsErr := tx.partsOf(actor, []model.Change{state.ChangeOf(id)})
	first, firstErr := tx.firstWithSameText(id)
	if err := errors.Join(partsErr, firstErr); err != nil {
		return err
	}
	if verdict.Approves && parts[id] == Whole {
		return model.Say("The change to “%v” is all your own work, so someone else must approve it.", state.Named(id).Called())
	}
	if err := tx.answerRequest(actor, id); err != nil {
		return err
	}
	if earlier := state.Verdicts[id]; len(earlier) > 0 {
		last := earlier[len(earlier)-1]
		saysTheSame := last.Approves == verdict.Approves && last.Note == verdict.Note
		if last.UserID == actor.UserID && last.VoidedBy == 0 && saysTheSame {
			return nil
		}
	}
	err := tx.exec(`INSERT INTO verdicts (item_id, revision_id, user_id, author, approves, partial, note, at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		id, first, actor.UserID, actor.Name, verdict.Approves, parts[id] != NoPart, verdict.Note, tx.now.UnixMilli())
	if err != nil {
		return err
	}
	action := model.ChangesAsked
	if verdict.Approves {
		action = model.Approved
	}
	return tx.auditByID(actor, action, id)
}

func (tx *tx) refuseUnlessReviewable(actor model.Actor, state *model.State, seen model.Change) error {
	if state.Head(seen.Item) == 0 {
		return ErrNotFound
	}
	if !state.Reviewable(seen.Item) {
		return nothingToReview(state, seen.Item)
	}
	// After a rollback the same draft is another change, with other words marked.
	if state.Live[seen.Item].ID != seen.From {
		return MovedOn{model.Say("What is live of “%v” has changed since this screen was shown, so nothing was done. Look at it again.", state.Named(seen.Item).Called())}
	}
	return tx.refuseIfMovedOn(actor, seen)
}

func nothingToReview(state *model.State, id model.ItemID) error {
	return model.Say("“%v” has no unpublished change, so there is nothing to review.", state.Named(id).Called())
}

// firstWithSameText is the save that gave a draft its content. Confirming a translation makes another with the same.
func (tx *tx) firstWithSameText(id model.ItemID) (model.RevisionID, error) {
	return one(tx, scalar[model.RevisionID], `SELECT min(id) FROM revisions WHERE item_id = ?1 AND id > ifnull((
		SELECT max(id) FROM revisions WHERE item_id = ?1
			AND digest != (SELECT digest FROM revisions WHERE item_id = ?1 ORDER BY id DESC LIMIT 1)), 0)`,
		id)
}

// voidVerdicts follows an edit, even one that is undone later.
func (tx *tx) voidVerdicts(edited model.Revision) error {
	return tx.exec(`UPDATE verdicts SET voided_by = ? WHERE item_id = ? AND voided_by IS NULL`,
		edited.ID, edited.Item.ID)
}

// spendVerdicts follows a publish, so that text which is rolled back needs a new approval.
func (tx *tx) spendVerdicts(published []model.Change) error {
	err := tx.exec(`DELETE FROM verdicts WHERE id IN (
		SELECT v.id FROM json_each(?) c JOIN verdicts v ON v.item_id = c.value ->> 'item'
		WHERE v.revision_id <= c.value ->> 'to')`,
		toJSON(published))
	if err != nil {
		return err
	}
	return tx.endReviews(itemsOf(published))
}

// forgetVerdicts follows a rollback: against what is live now, the same draft is another change.
func (tx *tx) forgetVerdicts(undone []model.ItemID) error {
	return errors.Join(
		tx.exec(`DELETE FROM verdicts WHERE item_id IN (SELECT value FROM json_each(?))`, toJSON(undone)),
		tx.exec(`DELETE FROM review_requests
			WHERE answered AND item_id IN (SELECT value FROM json_each(?))`, toJSON(undone)),
	)
}

// endReviews forgets the requests and the verdicts of the items that have no change left.
func (tx *tx) endReviews(ids []model.ItemID) error {
	for _, table := range []string{"verdicts", "review_requests"} {
		err := tx.exec(`DELETE FROM `+table+` WHERE item_id IN (SELECT value FROM json_each(?))
			AND `+draftIsLive(table)+` AND `+inNoSchedule, toJSON(ids))
		if err != nil {
			return err
		}
	}
	return nil
}

// readVerdicts fills in a state's verdicts, and whether it needs them.
func (tx *tx) readVerdicts(state *model.State) error {
	required, err := tx.option(approvalRequired)
	if err != nil {
		return err
	}
	state.ApprovalRequired = required != ""
	state.Verdicts = map[model.ItemID][]model.Verdict{}
	var id model.ItemID
	var v model.Verdict
	columns := []any{
		&id, &v.ID, &v.UserID, &v.Author, &v.From, &v.VoidedBy, &v.Approves, &v.Partial, &v.Note,
		millis{&v.At},
	}
	return tx.each(columns,
		func() { state.Verdicts[id] = append(state.Verdicts[id], v) },
		`SELECT item_id, id, user_id, author, revision_id, ifnull(voided_by, 0), approves, partial, note, at
		FROM verdicts ORDER BY id`)
}
