package db

import "github.com/imprint-cms/imprint/db/model"

func (tx *tx) putHold(actor model.Actor, id model.ItemID, reason model.HoldReason) error {
	err := tx.exec(`INSERT OR REPLACE INTO holds (item_id, reason, author, held_at) VALUES (?, ?, ?, ?)`, id, reason, actor.Name, tx.now.UnixMilli())
	if err != nil {
		return err
	}
	return tx.holdAttachments(actor, id)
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
