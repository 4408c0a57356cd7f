package db

import (
	"errors"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// An embargo ends by the clock, whether or not its item then goes out. So an attachment that could become
// public alone is held while its item is held or hidden, and every attachment leaves a schedule with its item.

// holdAttachments follows an edit or a hold, of an item or of an attachment.
func (tx *tx) holdAttachments(actor model.Actor, id model.ItemID) error {
	var attachment, owner model.ItemID
	if id.Kind().InLibrary() {
		attachment = id
	} else {
		owner = id
	}
	// Most saves have nothing to do with an embargo, and end here.
	matters, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM items WHERE id = ? AND `+goesOutAlone+`)
		OR EXISTS (SELECT 1 FROM items WHERE id = ? AND `+keepsAttachments+`)`, attachment, owner)
	if err != nil || !matters {
		return err
	}
	library, libraryErr := tx.changedLibrary()
	owners, ownersErr := tx.snapshotWhere(`SELECT revision_id FROM items WHERE ? IN ('', id) AND `+keepsAttachments,
		owner)
	if err := errors.Join(libraryErr, ownersErr); err != nil {
		return err
	}
	used := library.LibraryUsedBy(itemsIn(owners)...)
	return tx.holdWithItem(actor, slices.DeleteFunc(used, func(other model.ItemID) bool {
		return attachment != "" && other != attachment
	}))
}

// These are conditions on a row of items.
const (
	// goesOutAlone is true of an image or a file whose draft a publish could make public with no page to
	// bring it: one that replaces a live one, or is marked to be published anyway.
	goesOutAlone = `NOT deleted AND revision_id != ifnull(live_revision_id, 0)
		AND (live_revision_id IS NOT NULL
			OR EXISTS (SELECT 1 FROM plain_values WHERE item_id = items.id AND field = 'always'))`
	// keepsAttachments is true of an item that has an embargo, ended or not, and is held or hidden.
	keepsAttachments = `EXISTS (SELECT 1 FROM plain_values WHERE item_id = items.id AND field = 'embargo')
		AND (EXISTS (SELECT 1 FROM holds WHERE item_id = items.id AND NOT lifted)
			OR EXISTS (SELECT 1 FROM plain_values WHERE item_id = items.id AND field = 'hidden'))`
)

func (tx *tx) changedLibrary() (model.Snapshot, error) {
	return tx.snapshotWhere(`SELECT revision_id FROM items JOIN json_each(?) kind ON items.id GLOB kind.value || '-*'
		WHERE `+goesOutAlone,
		toJSON(model.KindsWhere(model.Kind.InLibrary)))
}

func (tx *tx) holdWithItem(actor model.Actor, attachments []model.ItemID) error {
	for _, id := range attachments {
		may, err := tx.mayHold(id, model.HeldWithItem)
		if may {
			err = tx.writeHold(actor, id, model.HeldWithItem)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readyAttachments follows items being marked ready.
// What another item also keeps stays held, as does what is scheduled.
func (tx *tx) readyAttachments(actor model.Actor, ready []model.ItemID) error {
	held, err := tx.snapshotWhere(`SELECT revision_id FROM holds JOIN items ON items.id = item_id WHERE reason = ?
		AND `+inNoSchedule, model.HeldWithItem)
	if err != nil || len(held) == 0 {
		return err
	}
	owners, ownersErr := tx.draftsOf(ready)
	others, othersErr := tx.snapshotWhere(`SELECT revision_id FROM items WHERE ` + keepsAttachments)
	if err := errors.Join(ownersErr, othersErr); err != nil {
		return err
	}
	stay := held.LibraryUsedBy(itemsIn(others)...)
	for _, id := range held.LibraryUsedBy(itemsIn(owners)...) {
		if slices.Contains(stay, id) {
			continue
		}
		if err := tx.markReady(actor, model.Change{Item: id, To: held[id].ID}); err != nil {
			return err
		}
	}
	return nil
}

// unscheduleAttachments comes before changes leave the waiting schedules.
func (tx *tx) unscheduleAttachments(actor model.Actor, leaves func(model.Schedule, model.Change) bool) error {
	behind, err := tx.attachmentsLeftBehind(leaves)
	if err != nil {
		return err
	}
	for _, attachments := range behind {
		if err := tx.holdWithItem(actor, attachments); err != nil {
			return err
		}
	}
	return tx.dropScheduledAs(actor, func(schedule model.Schedule, change model.Change) bool {
		return slices.Contains(behind[schedule.ID], change.Item)
	})
}

// attachmentsLeftBehind lists, by schedule, the attachments that would go out without their item if some changes left.
func (tx *tx) attachmentsLeftBehind(leaves func(model.Schedule, model.Change) bool) (map[int64][]model.ItemID, error) {
	waiting, err := tx.waitingSchedules()
	behind := map[int64][]model.ItemID{}
	for _, schedule := range waiting {
		var leaving, staying []model.Change
		for _, change := range schedule.Changes {
			if leaves(schedule, change) {
				leaving = append(leaving, change)
			} else {
				staying = append(staying, change)
			}
		}
		if len(leaving) == 0 {
			continue
		}
		behind[schedule.ID], err = tx.attachmentsAmong(staying, leaving)
		if err != nil {
			return nil, err
		}
	}
	return behind, err
}

func (tx *tx) attachmentsAmong(staying, leaving []model.Change) ([]model.ItemID, error) {
	rest, restErr := tx.snapshotOf(revisionsOf(staying))
	reviewed, reviewedErr := tx.snapshotOf(revisionsOf(leaving))
	drafts, draftsErr := tx.draftsOf(itemsOf(leaving))
	if err := errors.Join(restErr, reviewedErr, draftsErr); err != nil {
		return nil, err
	}
	// Either may be the one with the embargo, or with the link.
	owners := slices.DeleteFunc(append(itemsIn(reviewed), itemsIn(drafts)...), func(it model.Item) bool {
		return !reviewed.Item(it.ID).HasEmbargo() && !drafts.Item(it.ID).HasEmbargo()
	})
	// What the rest cannot go out without stays: a new file that it links to, or one that another embargo covers.
	needed := rest.LibraryUsedBy(itemsIn(rest)...)
	embargoed := slices.DeleteFunc(itemsIn(rest), func(it model.Item) bool { return !it.HasEmbargo() })
	covered := rest.LibraryUsedBy(embargoed...)
	return slices.DeleteFunc(rest.LibraryUsedBy(owners...), func(id model.ItemID) bool {
		isNew := slices.Contains(staying, model.Change{Item: id, To: rest[id].ID})
		return isNew && slices.Contains(needed, id) || slices.Contains(covered, id)
	}), nil
}

func itemsIn(snapshot model.Snapshot) []model.Item {
	var items []model.Item
	for _, id := range slices.Sorted(maps.Keys(snapshot)) {
		items = append(items, snapshot[id].Item)
	}
	return items
}
