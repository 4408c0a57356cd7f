package db

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// followEmbargo keeps holds and schedules true to an edit of an item that has or had an embargo.
func (tx *tx) followEmbargo(actor model.Actor, before, after model.Item) error {
	if err := tx.holdIfEmbargoIsCut(actor, before, after); err != nil {
		return err
	}
	return tx.unscheduleIfTooEarly(actor, after)
}

// holdIfEmbargoIsCut keeps back what an edit takes out from under an embargo before its time. Retyping the time
// does that too, as does moving a link or restoring an earlier save. Only the command line lifts one outright.
func (tx *tx) holdIfEmbargoIsCut(actor model.Actor, before, after model.Item) error {
	if _, had := before.EmbargoAt(tx.now); !had {
		return nil
	}
	library, err := tx.changedLibrary()
	if err != nil {
		return err
	}
	freed := library.LibraryUsedBy(before)
	if _, has := after.EmbargoAt(tx.now); has || actor.UserID == 0 {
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
	return tx.snapshotOf(ids)
}

// unscheduleIfTooEarly takes an embargoed item, with its images and files, out of the schedules that would
// fail on it, so that their other changes still go out.
func (tx *tx) unscheduleIfTooEarly(actor model.Actor, it model.Item) error {
	embargo, holds := it.EmbargoAt(tx.now)
	if !holds {
		return nil
	}
	ids, err := all(tx, scalar[model.RevisionID], `SELECT i.revision_id FROM schedules s, json_each(s.changes) c
		JOIN items i ON i.id = c.value ->> 'item' WHERE s.state = ?`, model.Waiting)
	if err != nil || len(ids) == 0 {
		return err
	}
	scheduled, err := tx.snapshotOf(ids)
	if err != nil {
		return err
	}
	waiting := scheduled.LibraryUsedBy(it)
	if !it.Hidden() {
		waiting = append(waiting, it.ID)
	}
	return tx.dropScheduledAs(actor, func(schedule model.Schedule, change model.Change) bool {
		return slices.Contains(waiting, change.Item) && embargo.Outlasts(model.Embargo{Until: schedule.RunAt})
	})
}

func (tx *tx) snapshotOf(ids []model.RevisionID) (model.Snapshot, error) {
	revisions, err := tx.revisions(ids)
	snapshot := model.Snapshot{}
	for _, revision := range revisions {
		snapshot.Put(revision)
	}
	return snapshot, err
}
