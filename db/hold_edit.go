package db

import "github.com/imprint-cms/imprint/db/model"

// followRevision keeps an item's hold true to an edit that has just replaced a revision.
func (tx *tx) followRevision(actor model.Actor, action model.Action, edit model.Edit, replaced model.RevisionID) error {
	id := edit.Item.ID
	// What is in the library needs no hold: it is public only through what uses it.
	if action == model.Created && actor.UserID != 0 && !id.Kind().InLibrary() {
		return tx.putHold(actor, id, model.HeldAsNew)
	}
	err := tx.exec(`UPDATE items SET held_until = ?2
		WHERE id = ?1 AND EXISTS (SELECT 1 FROM holds WHERE item_id = ?1 AND NOT lifted)`,
		id, replaced)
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
	unseen, err := one(tx, scalar[bool], `SELECT EXISTS (
		SELECT 1 FROM items i JOIN revisions source ON source.item_id = i.id
		WHERE i.id = ?1 AND source.id IN (SELECT value FROM json_each(?2))
			AND source.id <= i.held_until AND source.digest != ''
			AND source.digest NOT IN (SELECT digest FROM revisions r WHERE r.item_id = ?1
				AND (r.id = i.live_revision_id OR EXISTS (SELECT 1 FROM release_changes WHERE revision_id = r.id))))`,
		id, toJSON(sources))
	if err != nil || !unseen {
		return err
	}
	return tx.hold(actor, id, model.HeldAgain)
}

// holdTokensWrite follows every save that changes content. A schedule keeps the earlier save that it names.
func (tx *tx) holdTokensWrite(actor model.Actor, id model.ItemID) error {
	if actor.Via == "" {
		return nil
	}
	may, err := tx.mayHold(id, model.HeldByToken)
	if err != nil {
		return err
	}
	if may {
		return tx.putHold(actor, id, model.HeldByToken)
	}
	return tx.holdAttachments(actor, id)
}
