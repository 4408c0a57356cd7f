package db

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// AddSchedule stores a publish for later.
func (s *Store) AddSchedule(ctx context.Context, schedule model.Schedule) error {
	return s.write(ctx, func(tx *tx) error {
		changes := toJSON(schedule.Changes)
		// A double click sends the same schedule twice.
		err := tx.exec(`INSERT INTO schedules (run_at, state, user_id, note, changes) SELECT ?1, ?2, ?3, ?4, ?5
			WHERE NOT EXISTS (SELECT 1 FROM schedules WHERE run_at = ?1 AND state = ?2 AND changes = ?5)`,
			schedule.RunAt.UnixMilli(), model.Waiting, schedule.Author.UserID, schedule.Note, changes)
		if err != nil {
			return err
		}
		return tx.audit(schedule.Author, model.Scheduled, schedule.RunAt.UTC().Format(time.RFC3339), schedule.Note)
	})
}

// Schedules lists, soonest first, the schedules that are waiting, paused or failed.
// Each has its author's role as it is now.
func (s *Store) Schedules(ctx context.Context) ([]model.Schedule, error) {
	return read(ctx, s, func(tx *tx) ([]model.Schedule, error) {
		return all(tx, func(s *model.Schedule) []any {
			return []any{&s.ID, millis{&s.RunAt}, &s.State, &s.Author.UserID, &s.Author.Name, &s.Author.Role, &s.Note, fromJSON{&s.Changes}, fromJSON{&s.Fault}}
		}, `SELECT s.id, s.run_at, s.state, u.id, u.email, u.role, s.note, s.changes, s.fault
			FROM schedules s JOIN users u ON u.id = s.user_id WHERE s.state NOT IN (?, ?) ORDER BY s.run_at, s.id`, model.Done, model.Cancelled)
	})
}

// CancelSchedule cancels a schedule that has not run, or dismisses one that failed.
func (s *Store) CancelSchedule(ctx context.Context, actor model.Actor, id int64) error {
	return s.write(ctx, func(tx *tx) error {
		runAt, err := one(tx, func(t *time.Time) []any { return []any{millis{t}} },
			`UPDATE schedules SET state = ?1 WHERE id = ?2 AND state NOT IN (?1, ?3) RETURNING run_at`, model.Cancelled, id, model.Done)
		if err != nil {
			return err
		}
		return tx.audit(actor, model.ScheduleCancelled, runAt.Format(time.RFC3339), "")
	})
}

// FailSchedule records why a waiting schedule did not publish.
func (s *Store) FailSchedule(ctx context.Context, id int64, fault model.Message) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE schedules SET state = ?, fault = ? WHERE id = ? AND state = ?`, model.Failed, toJSON(fault), id, model.Waiting)
	})
}
