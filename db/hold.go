package db

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// holdRule says how a hold gets on with the others. An item has one at most.
type holdRule struct {
	// replaces picks the holds that give way to this one. A lifted hold gives way to any.
	replaces func(model.HoldReason) bool
	// endsWithChange is set if it goes once its change is discarded or undone.
	endsWithChange bool
	// coversRollback is set if it keeps what a rollback undid, so that the rollback's hold can resume when it ends.
	// Such a hold also names the token that it came through.
	coversRollback bool
}

// holdRules is the one place that says which hold replaces which.
var holdRules = map[model.HoldReason]holdRule{
	// A person's own "Not ready" gives way to nothing.
	model.HeldByHand:  {replaces: allBut(model.HeldByHand)},
	model.HeldByToken: {replaces: allBut(model.HeldByHand), endsWithChange: true, coversRollback: true},

	// These leave any hold that waits for a person.
	model.HeldForReview:    {replaces: passingHolds, endsWithChange: true, coversRollback: true},
	model.HeldAgain:        {replaces: passingHolds},
	model.HeldAfterEmbargo: {replaces: passingHolds},

	// A schedule puts one of the first two under its changes. An attachment waits for its item instead.
	model.HeldAsNew:       {replaces: only(model.HeldByRollback)},
	model.HeldForSchedule: {replaces: only(model.HeldByRollback), endsWithChange: true},
	model.HeldWithItem:    {replaces: only(model.HeldAsNew, model.HeldForSchedule), endsWithChange: true},

	// holdUndone adds to a hold that covers it, and leaves any other alone.
	model.HeldByRollback: {replaces: only()},
}

// passingHolds end without anyone's decision: with their schedule, or when the undone text is edited away.
var passingHolds = only(model.HeldForSchedule, model.HeldByRollback)

func only(reasons ...model.HoldReason) func(model.HoldReason) bool {
	return func(reason model.HoldReason) bool { return slices.Contains(reasons, reason) }
}

func allBut(kept model.HoldReason) func(model.HoldReason) bool {
	return func(reason model.HoldReason) bool { return reason != kept }
}

// The reasons whose rules say so, as JSON arrays for queries.
var (
	endingWithChange = reasonsWhere(func(rule holdRule) bool { return rule.endsWithChange })
	coveringRollback = reasonsWhere(func(rule holdRule) bool { return rule.coversRollback })
)

func reasonsWhere(test func(holdRule) bool) string {
	var reasons []model.HoldReason
	for reason, rule := range holdRules {
		if test(rule) {
			reasons = append(reasons, reason)
		}
	}
	return toJSON(reasons)
}

// mayHold reports whether an item is free, or has a hold that gives way to one for this reason.
func (tx *tx) mayHold(id model.ItemID, reason model.HoldReason) (bool, error) {
	standing, err := one(tx, scalar[model.HoldReason], `SELECT reason FROM holds WHERE item_id = ? AND NOT lifted`, id)
	if errors.Is(err, ErrNotFound) {
		return true, nil
	}
	return err == nil && holdRules[reason].replaces(standing), err
}

// hold holds an item with its attachments, unless it has a hold that does not give way.
func (tx *tx) hold(actor model.Actor, id model.ItemID, reason model.HoldReason) error {
	if may, err := tx.mayHold(id, reason); !may {
		return err
	}
	return tx.putHold(actor, id, reason)
}

// putHold is hold for a caller that has asked the rules already, or that has just made the item.
func (tx *tx) putHold(actor model.Actor, id model.ItemID, reason model.HoldReason) error {
	if err := tx.writeHold(actor, id, reason); err != nil {
		return err
	}
	return tx.holdAttachments(actor, id)
}

func (tx *tx) writeHold(actor model.Actor, id model.ItemID, reason model.HoldReason) error {
	if holdRules[reason].coversRollback {
		return tx.exec(`INSERT OR REPLACE INTO holds (item_id, reason, author, via, held_at, undone)
			VALUES (?1, ?2, ?3, ?4, ?5, ifnull((SELECT undone FROM holds WHERE item_id = ?1), '[]'))`,
			id, reason, actor.Name, actor.Via, tx.now.UnixMilli())
	}
	return tx.exec(`INSERT OR REPLACE INTO holds (item_id, reason, author, held_at) VALUES (?, ?, ?, ?)`,
		id, reason, actor.Name, tx.now.UnixMilli())
}
