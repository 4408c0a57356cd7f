package db

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// RequireApproval sets whether a change needs a second person's approval to be published.
func (s *Store) RequireApproval(ctx context.Context, actor model.Actor, required bool) error {
	value, detail := "", model.Say("not required")
	if required {
		value, detail = "yes", model.Say("required")
	}
	return s.write(ctx, func(tx *tx) error {
		was, wasErr := tx.option(approvalRequired)
		people, peopleErr := one(tx, scalar[int], `SELECT count(*) FROM users WHERE NOT disabled`)
		if err := errors.Join(wasErr, peopleErr); err != nil || was == value {
			return err
		}
		if required && people < 2 {
			return model.Say("Nobody could approve your work, so nothing could be published. Invite a colleague first.")
		}
		if err := errors.Join(tx.setOption(approvalRequired, value), tx.setOption(readinessStamp, rand.Text())); err != nil {
			return err
		}
		return tx.auditSaying(actor, model.ApprovalRuleChanged, "*", detail)
	})
}

// Approve approves changes, or none if any draft is no longer as it was seen or is all the actor's own work.
// With ready, it also lifts the holds that were seen, of the first change and of what follows that.
func (s *Store) Approve(ctx context.Context, actor model.Actor, seen []model.Seen, note string, ready bool) error {
	note, err := model.ReadNote(note)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		state, err := s.cache.current(tx)
		if err != nil {
			return err
		}
		for i, each := range seen {
			if i > 0 { // The rest come along with the first.
				note = ""
			}
			if err := tx.giveVerdict(actor, state, each.Change, model.Verdict{Approves: true, Note: note}); err != nil {
				return err
			}
			if ready && liftsWithApproval(actor, state, each, seen[0].Item) {
				if err := tx.markReady(actor, each.Change); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// An approval takes nothing out of its schedule, and overrules no hold that its screen did not show.
func liftsWithApproval(actor model.Actor, state *model.State, seen model.Seen, item model.ItemID) bool {
	id := seen.Item
	return state.ReadiedWith(id, item) && !state.KeptBackSince(id, seen.Stamp) && actor.MayChange(id.Kind()) == nil
}

// AskForChanges sends a change back, and keeps its text from going out meanwhile.
func (s *Store) AskForChanges(ctx context.Context, actor model.Actor, seen model.Change, note string) error {
	note, err := model.ReadNote(note)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		state, stateErr := s.cache.current(tx)
		comments, commentsErr := tx.comments(seen.Item)
		if err := errors.Join(stateErr, commentsErr); err != nil {
			return err
		}
		if note == "" && len(comments.Open()) == 0 {
			return model.Say("Say what should change, in the note or in a comment.")
		}
		if err := tx.giveVerdict(actor, state, seen, model.Verdict{Note: note}); err != nil {
			return err
		}
		if actor.MayChange(seen.Item.Kind()) != nil { // Anyone may review the settings, but only an admin hold them.
			return nil
		}
		return tx.holdRefused(actor, seen.Item)
	})
}

// holdRefused leaves a schedule of earlier text alone.
func (tx *tx) holdRefused(actor model.Actor, id model.ItemID) error {
	first, err := tx.firstWithSameText(id)
	if err != nil {
		return err
	}
	if err := tx.unschedule(actor, func(_ model.Schedule, c model.Change) bool { return c.Item == id && c.To >= first }); err != nil {
		return err
	}
	return tx.holdForReview(actor, id)
}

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
		if last.UserID == actor.UserID && last.VoidedBy == 0 && last.Approves == verdict.Approves && last.Note == verdict.Note {
			return nil
		}
	}
	err := tx.exec(`INSERT INTO verdicts (item_id, revision_id, user_id, author, approves, partial, note, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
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
		SELECT max(id) FROM revisions WHERE item_id = ?1 AND digest != (SELECT digest FROM revisions WHERE item_id = ?1 ORDER BY id DESC LIMIT 1)), 0)`, id)
}

// voidVerdicts follows an edit, even one that is undone later.
func (tx *tx) voidVerdicts(edited model.Revision) error {
	return tx.exec(`UPDATE verdicts SET voided_by = ? WHERE item_id = ? AND voided_by IS NULL`, edited.ID, edited.Item.ID)
}

// spendVerdicts follows a publish, so that text which is rolled back needs a new approval.
func (tx *tx) spendVerdicts(published []model.Change) error {
	err := tx.exec(`DELETE FROM verdicts WHERE id IN (
		SELECT v.id FROM json_each(?) c JOIN verdicts v ON v.item_id = c.value ->> 'item' WHERE v.revision_id <= c.value ->> 'to')`, toJSON(published))
	if err != nil {
		return err
	}
	return tx.endReviews(itemsOf(published))
}

// forgetVerdicts follows a rollback: against what is live now, the same draft is another change.
func (tx *tx) forgetVerdicts(undone []model.ItemID) error {
	return errors.Join(
		tx.exec(`DELETE FROM verdicts WHERE item_id IN (SELECT value FROM json_each(?))`, toJSON(undone)),
		tx.exec(`DELETE FROM review_requests WHERE answered AND item_id IN (SELECT value FROM json_each(?))`, toJSON(undone)),
	)
}

// endReviews forgets the requests and the verdicts of the items that have no change left.
func (tx *tx) endReviews(ids []model.ItemID) error {
	for _, table := range []string{"verdicts", "review_requests"} {
		err := tx.exec(`DELETE FROM `+table+` WHERE item_id IN (SELECT value FROM json_each(?)) AND `+draftIsLive(table)+
			` AND item_id NOT IN (SELECT c.value ->> 'item' FROM schedules s, json_each(s.changes) c WHERE s.state = ?)`, toJSON(ids), model.Waiting)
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
	state.ApprovalRequired, state.Verdicts = required != "", map[model.ItemID][]model.Verdict{}
	var id model.ItemID
	var v model.Verdict
	return tx.each([]any{&id, &v.ID, &v.UserID, &v.Author, &v.From, &v.VoidedBy, &v.Approves, &v.Partial, &v.Note, millis{&v.At}},
		func() { state.Verdicts[id] = append(state.Verdicts[id], v) },
		`SELECT item_id, id, user_id, author, revision_id, ifnull(voided_by, 0), approves, partial, note, at FROM verdicts ORDER BY id`)
}
