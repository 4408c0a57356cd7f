package db

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// dropScheduled takes changes out of the waiting schedules, and cancels one that is left with none.
func (tx *tx) dropScheduled(drop func(model.Schedule, model.Change) bool) (dropped []model.ItemID, err error) {
	waiting, err := tx.waitingSchedules()
	if err != nil {
		return nil, err
	}
	for _, schedule := range waiting {
		kept := []model.Change{}
		for _, change := range schedule.Changes {
			if drop(schedule, change) {
				dropped = append(dropped, change.Item)
			} else {
				kept = append(kept, change)
			}
		}
		if len(kept) == len(schedule.Changes) {
			continue
		}
		state := model.Waiting
		if len(kept) == 0 {
			state = model.Cancelled
		}
		err := tx.exec(`UPDATE schedules SET changes = ?, state = ? WHERE id = ?`, toJSON(kept), state, schedule.ID)
		if err != nil {
			return nil, err
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dropped))), nil
}

// dropScheduledAs also logs each item.
func (tx *tx) dropScheduledAs(actor model.Actor, drop func(model.Schedule, model.Change) bool) error {
	dropped, err := tx.dropScheduled(drop)
	for _, id := range dropped {
		if err := tx.auditByID(actor, model.TakenOutOfSchedule, id); err != nil {
			return err
		}
	}
	return err
}

// unschedule is dropScheduledAs, with the attachments of what is dropped.
func (tx *tx) unschedule(actor model.Actor, drop func(model.Schedule, model.Change) bool) error {
	if err := tx.unscheduleAttachments(actor, drop); err != nil {
		return err
	}
	return tx.dropScheduledAs(actor, drop)
}

func (tx *tx) takeOutOfSchedules(actor model.Actor, ids []model.ItemID) error {
	return tx.unschedule(actor, func(_ model.Schedule, c model.Change) bool { return slices.Contains(ids, c.Item) })
}
