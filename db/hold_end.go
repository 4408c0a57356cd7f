package db

import (
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// takeBack takes items out of their schedules.
// One that is left with no change needs no review, and no hold that was for the change.
func (tx *tx) takeBack(actor model.Actor, ids []model.ItemID) error {
	if err := tx.takeOutOfSchedules(actor, ids); err != nil {
		return err
	}
	err := tx.exec(`DELETE FROM holds WHERE item_id IN (SELECT value FROM json_each(?))
		AND reason IN (SELECT value FROM json_each(?)) AND undone = '[]' AND `+draftIsLive("holds"),
		toJSON(ids), endingWithChange)
	if err != nil {
		return err
	}
	return errors.Join(tx.resumeRollbackHolds(ids), tx.endReviews(ids))
}

// endHolds follows a publish that picked items. A hold stays if the draft has text that did not go out.
func (tx *tx) endHolds(items []model.ItemID) error {
	return tx.exec(`DELETE FROM holds
		WHERE item_id IN (SELECT value FROM json_each(?)) AND (reason = ? OR `+draftIsLive("holds")+`)`,
		toJSON(items), model.HeldForSchedule)
}
