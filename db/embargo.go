package db

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// followEmbargo keeps holds and schedules true to an edit of an item that has or had an embargo, or of an attachment.
func (tx *tx) followEmbargo(actor model.Actor, before, after model.Item) error {
	if err := tx.holdIfEmbargoIsCut(actor, before, after); err != nil {
		return err
	}
	if err := tx.unscheduleIfTooEarly(actor, after); err != nil {
		return err
	}
	return tx.holdAttachments(actor, after.ID)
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
		if err := tx.hold(actor, id, model.HeldAfterEmbargo); err != nil {
			return err
		}
	}
	return nil
}

// unscheduleIfTooEarly takes an embargoed item, with its images and files, out of the schedules that would
// fail on it, so that their other changes still go out.
func (tx *tx) unscheduleIfTooEarly(actor model.Actor, it model.Item) error {
	embargo, holds := it.EmbargoAt(tx.now)
	if !holds {
		return nil
	}
	drafts, err := tx.snapshotWhere(`SELECT i.revision_id FROM schedules s, json_each(s.changes) c
		JOIN items i ON i.id = c.value ->> 'item' WHERE s.state = ?`, model.Waiting)
	if err != nil || len(drafts) == 0 {
		return err
	}
	ids, err := all(tx, scalar[model.RevisionID], `SELECT c.value ->> 'to' FROM schedules s, json_each(s.changes) c
		WHERE s.state = ? AND c.value ->> 'item' = ?`, model.Waiting, it.ID)
	scheduled, revisionsErr := tx.revisions(ids)
	if err := errors.Join(err, revisionsErr); err != nil {
		return err
	}
	attachments := drafts.LibraryUsedBy(it)
	return tx.unschedule(actor, func(schedule model.Schedule, change model.Change) bool {
		// Taking a page off the site must not wait.
		shows := change.Item == it.ID && !scheduled[change.To].Deleted && !scheduled[change.To].Item.Hidden()
		tooEarly := embargo.Outlasts(model.Embargo{Until: schedule.RunAt})
		return (shows || slices.Contains(attachments, change.Item)) && tooEarly
	})
}
