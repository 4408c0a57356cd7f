package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// Schedules lists, soonest first, the schedules that are waiting, paused or failed.
// Each has its author's role as it is now.
func (s *Store) Schedules(ctx context.Context) ([]model.Schedule, error) {
	return read(ctx, s, func(tx *tx) ([]model.Schedule, error) {
		return all(tx, func(s *model.Schedule) []any {
			return []any{
				&s.ID, millis{&s.RunAt}, &s.State, &s.Author.UserID, &s.Author.Name, &s.Author.Role, &s.Note,
				fromJSON{&s.Changes}, fromJSON{&s.Fault}, millis{&s.FailingSince},
			}
		}, `SELECT s.id, s.run_at, s.state, u.id, u.email, u.role, s.note, s.changes, s.fault, s.failing_since
			FROM schedules s JOIN users u ON u.id = s.user_id WHERE s.state NOT IN (?, ?) ORDER BY s.run_at, s.id`,
			model.Done, model.Cancelled)
	})
}

// waitingSchedules lists them in the order that they will run.
func (tx *tx) waitingSchedules() ([]model.Schedule, error) {
	return all(tx, func(s *model.Schedule) []any { return []any{&s.ID, millis{&s.RunAt}, fromJSON{&s.Changes}} },
		`SELECT id, run_at, changes FROM schedules WHERE state = ? ORDER BY run_at, id`, model.Waiting)
}
