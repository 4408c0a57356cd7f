package db

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// CancelSchedule cancels a schedule that has not run, or dismisses one that failed. Its changes are then held.
func (s *Store) CancelSchedule(ctx context.Context, actor model.Actor, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		schedule, err := one(tx, func(s *model.Schedule) []any { return []any{&s.State, millis{&s.RunAt}} },
			`SELECT state, run_at FROM schedules WHERE id = ?`, id)
		switch {
		case err != nil || schedule.State == model.Cancelled:
			return err
		case schedule.State == model.Done:
			return model.Say("It is too late to cancel: that schedule has been published. To take it back, roll back under Releases.")
		}
		if err := tx.exec(`UPDATE schedules SET state = ? WHERE id = ?`, model.Cancelled, id); err != nil {
			return err
		}
		return tx.audit(actor, model.ScheduleCancelled, schedule.RunAt.Format(time.RFC3339), "")
	})
}
