package db

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// holdUndone notes the live revisions that a rollback is about to replace. Any other hold keeps its reason.
func (tx *tx) holdUndone(actor model.Actor, items []model.ItemID) error {
	return tx.exec(`INSERT INTO holds (item_id, reason, author, held_at, undone)
		SELECT id, ?1, ?2, ?3, json_array(ifnull(live_revision_id, 0))
		FROM items WHERE id IN (SELECT value FROM json_each(?4))
		ON CONFLICT (item_id) DO UPDATE SET author = iif(reason = ?1, ?2, author), held_at = ?3,
			undone = json_insert(undone, '$[#]', excluded.undone -> 0)
		WHERE reason = ?1 OR reason IN (SELECT value FROM json_each(?5))`,
		model.HeldByRollback, actor.Name, tx.now.UnixMilli(), toJSON(items), coveringRollback)
}

// judgeRollbackHold lifts a rollback's hold while the draft has none of the undone text.
// The hold is kept, because Undo or History can bring that text back.
func (tx *tx) judgeRollbackHold(id model.ItemID) error {
	type row struct {
		draft, live model.RevisionID
		undone      []model.RevisionID
	}
	hold, err := one(tx, func(r *row) []any { return []any{&r.draft, &r.live, fromJSON{&r.undone}} },
		`SELECT revision_id, ifnull(live_revision_id, 0), undone FROM holds JOIN items ON items.id = item_id
		WHERE item_id = ? AND reason = ?`,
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

// resumeRollbackHolds is for those that lay under the hold of a change which is now gone.
func (tx *tx) resumeRollbackHolds(ids []model.ItemID) error {
	resumed, err := all(tx, scalar[model.ItemID], `UPDATE holds SET reason = ?, via = ''
		WHERE item_id IN (SELECT value FROM json_each(?)) AND reason IN (SELECT value FROM json_each(?))
			AND `+draftIsLive("holds")+` RETURNING item_id`,
		model.HeldByRollback, toJSON(ids), coveringRollback)
	for _, id := range resumed {
		err = errors.Join(err, tx.judgeRollbackHold(id))
	}
	return err
}
