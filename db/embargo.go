package db

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// holdIfEmbargoIsCut keeps back what an edit in the back-office takes out from under an embargo before its time.
// Retyping the time does that too, as does moving a link or restoring an earlier save.
func (tx *tx) holdIfEmbargoIsCut(actor model.Actor, before, after model.Item) error {
	if _, had := before.EmbargoAt(tx.now); !had || actor.UserID == 0 {
		return nil
	}
	library, err := tx.changedLibrary()
	if err != nil {
		return err
	}
	freed := library.LibraryUsedBy(before)
	if _, has := after.EmbargoAt(tx.now); has {
		covered := library.LibraryUsedBy(after)
		freed = slices.DeleteFunc(freed, func(id model.ItemID) bool { return slices.Contains(covered, id) })
	} else if len(after.Values) > 0 {
		freed = append(freed, after.ID)
	}
	for _, id := range freed {
		held, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM holds WHERE item_id = ? AND reason NOT IN (?, ?))`,
			id, model.HeldForSchedule, model.HeldByRollback)
		if err == nil && !held {
			err = tx.putHold(actor, id, model.HeldAfterEmbargo)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// changedLibrary holds the images and files whose drafts a publish could make public with no page to bring them:
// those that replace a live one, and those that are marked to be published anyway.
func (tx *tx) changedLibrary() (model.Snapshot, error) {
	ids, err := all(tx, scalar[model.RevisionID], `SELECT revision_id FROM items JOIN json_each(?) kind ON items.id GLOB kind.value || '-*'
		WHERE NOT deleted AND revision_id != ifnull(live_revision_id, 0)
			AND (live_revision_id IS NOT NULL OR EXISTS (SELECT 1 FROM plain_values WHERE item_id = items.id AND field = 'always'))`,
		toJSON(model.KindsWhere(model.Kind.InLibrary)))
	if err != nil {
		return nil, err
	}
	revisions, err := tx.revisions(ids)
	library := model.Snapshot{}
	for _, revision := range revisions {
		library.Put(revision)
	}
	return library, err
}
