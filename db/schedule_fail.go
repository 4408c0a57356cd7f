package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// FailSchedule records why a waiting schedule did not publish.
func (s *Store) FailSchedule(ctx context.Context, id int64, fault model.Message) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE schedules SET state = ?, fault = ? WHERE id = ? AND state = ?`,
			model.Failed, toJSON(fault), id, model.Waiting)
	})
}

// DelaySchedule is FailSchedule for a cause that may pass. The schedule goes on waiting.
func (s *Store) DelaySchedule(ctx context.Context, id int64, fault model.Message) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE schedules SET fault = ?, failing_since = ifnull(failing_since, ?)
			WHERE id = ? AND state = ?`,
			toJSON(fault), tx.now.UnixMilli(), id, model.Waiting)
	})
}

// stopSchedulesOf follows a rollback. Such a schedule would find the live revision that it expects,
// and publish the mistake again.
func (tx *tx) stopSchedulesOf(undone []model.ItemID) error {
	fault := model.Say("A rollback has changed one of these items since they were reviewed, so they will not be published. Review them again.")
	return tx.exec(`UPDATE schedules SET state = ?, fault = ? WHERE state = ?
		AND EXISTS (SELECT 1 FROM json_each(changes) c WHERE c.value ->> 'item' IN (SELECT value FROM json_each(?)))`,
		model.Failed, toJSON(fault), model.Waiting, toJSON(undone))
}
