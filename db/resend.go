package db

import "github.com/imprint-cms/imprint/db/model"

// hasLanded reports whether the actor's last save of an item was this one. A browser that got no
// answer sends a save again, and merging it into a colleague's later text could add its paragraphs twice.
func (tx *tx) hasLanded(actor model.Actor, save Save, base, mine model.Item) (bool, error) {
	ids, err := all(tx, scalar[model.RevisionID], `SELECT id FROM revisions WHERE item_id = ?1 AND id <= (
		SELECT max(id) FROM revisions WHERE item_id = ?1 AND author = ?2 AND via = '' AND id > ?3)
		ORDER BY id DESC LIMIT 2`,
		mine.ID, actor.Name, save.FoundAt)
	if err != nil || len(ids) < 2 {
		return false, err
	}
	revisions, err := tx.revisions(ids)
	if err != nil {
		return false, err
	}
	merged, conflicts := model.MergeTyping(base, mine, revisions[ids[1]].Item)
	return len(conflicts) == 0 && merged.Digest() == revisions[ids[0]].Digest, nil
}
