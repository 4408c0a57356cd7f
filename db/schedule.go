package db

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// AddSchedule stores a publish for later. It takes its items out of any other schedule that would
// publish the same, or would follow it with something older.
func (s *Store) AddSchedule(ctx context.Context, schedule model.Schedule) error {
	return s.write(ctx, func(tx *tx) error {
		state, err := s.cache.current(tx)
		if err != nil {
			return err
		}
		changes := toJSON(schedule.Changes)
		// A double click sends the same schedule twice.
		exists, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM schedules WHERE run_at = ? AND state = ? AND changes = ?)`,
			schedule.RunAt.UnixMilli(), model.Waiting, changes)
		if err != nil || exists {
			return err
		}
		if err := tx.checkSeen(state, schedule.Seen); err != nil {
			return err
		}
		if err := state.RefuseUnapproved(schedule.Changes); err != nil {
			return err
		}
		reviewed := map[model.ItemID]model.RevisionID{}
		for _, change := range schedule.Changes {
			reviewed[change.Item] = change.To
			if err := tx.holdUnderSchedule(schedule.Author, state, change); err != nil {
				return err
			}
		}
		err = tx.makeWay(schedule.Author, state, func(other model.Schedule, change model.Change) bool {
			revision, shared := reviewed[change.Item]
			return shared && model.ScheduledChange{Change: change, RunAt: other.RunAt}.GivesWayTo(revision, schedule.RunAt)
		})
		if err != nil {
			return err
		}
		err = tx.exec(`INSERT INTO schedules (run_at, state, user_id, note, changes) VALUES (?, ?, ?, ?, ?)`,
			schedule.RunAt.UnixMilli(), model.Waiting, schedule.Author.UserID, schedule.Note, changes)
		if err != nil {
			return err
		}
		return tx.audit(schedule.Author, model.Scheduled, schedule.RunAt.UTC().Format(time.RFC3339), schedule.Note)
	})
}

// makeWay takes out the changes that a new schedule replaces. It moves no attachment that was not ticked.
func (tx *tx) makeWay(actor model.Actor, state *model.State, replaced func(model.Schedule, model.Change) bool) error {
	behind, err := tx.attachmentsLeftBehind(replaced)
	if err != nil {
		return err
	}
	for _, schedule := range slices.Sorted(maps.Keys(behind)) {
		if ids := behind[schedule]; len(ids) > 0 {
			return model.Say("“%v” is scheduled with the item that uses it, and would be left to go out alone. Tick it too, or take it out of that schedule.", state.Named(ids[0]).Called())
		}
	}
	return tx.dropScheduledAs(actor, replaced)
}

// holdUnderSchedule keeps a change back if its schedule never runs. A person's hold, or a new item's,
// also outlasts the schedule, for whatever is typed after the text that was reviewed.
func (tx *tx) holdUnderSchedule(actor model.Actor, state *model.State, change model.Change) error {
	hold, held := state.Holds[change.Item]
	_, isLive := state.Live[change.Item]
	switch {
	case held && (hold.Reason != model.HeldByRollback || state.Head(change.Item) != change.To):
		return nil
	case !isLive && !change.Item.Fixed():
		return tx.putHold(actor, change.Item, model.HeldAsNew)
	}
	return tx.putHold(actor, change.Item, model.HeldForSchedule)
}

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
			FROM schedules s JOIN users u ON u.id = s.user_id WHERE s.state NOT IN (?, ?) ORDER BY s.run_at, s.id`, model.Done, model.Cancelled)
	})
}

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

// FailSchedule records why a waiting schedule did not publish.
func (s *Store) FailSchedule(ctx context.Context, id int64, fault model.Message) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE schedules SET state = ?, fault = ? WHERE id = ? AND state = ?`, model.Failed, toJSON(fault), id, model.Waiting)
	})
}

// DelaySchedule is FailSchedule for a cause that may pass. The schedule goes on waiting.
func (s *Store) DelaySchedule(ctx context.Context, id int64, fault model.Message) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`UPDATE schedules SET fault = ?, failing_since = ifnull(failing_since, ?) WHERE id = ? AND state = ?`,
			toJSON(fault), tx.now.UnixMilli(), id, model.Waiting)
	})
}

// waitingSchedules lists them in the order that they will run.
func (tx *tx) waitingSchedules() ([]model.Schedule, error) {
	return all(tx, func(s *model.Schedule) []any { return []any{&s.ID, millis{&s.RunAt}, fromJSON{&s.Changes}} },
		`SELECT id, run_at, changes FROM schedules WHERE state = ? ORDER BY run_at, id`, model.Waiting)
}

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
		if err := tx.exec(`UPDATE schedules SET changes = ?, state = ? WHERE id = ?`, toJSON(kept), state, schedule.ID); err != nil {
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

// finishSchedule follows a schedule's publish. A later schedule of the same item starts from what this one made live.
func (tx *tx) finishSchedule(id int64) error {
	published, err := all(tx, func(c *model.Change) []any { return []any{&c.Item, &c.To} },
		`SELECT i.id, ifnull(i.live_revision_id, 0) FROM schedules s, json_each(s.changes) c JOIN items i ON i.id = c.value ->> 'item'
		WHERE s.id = ?`, id)
	if err != nil {
		return err
	}
	if err := tx.exec(`UPDATE schedules SET state = ?, fault = NULL WHERE id = ?`, model.Done, id); err != nil {
		return err
	}
	live := map[model.ItemID]model.RevisionID{}
	for _, change := range published {
		live[change.Item] = change.To
	}
	finished := maps.Clone(live)
	waiting, err := tx.waitingSchedules()
	if err != nil {
		return err
	}
	for _, later := range waiting {
		for i, change := range later.Changes {
			if revision, shared := live[change.Item]; shared && revision <= change.To {
				later.Changes[i].From = revision
				delete(finished, change.Item)
			}
		}
		if err := tx.exec(`UPDATE schedules SET changes = ? WHERE id = ?`, toJSON(later.Changes), later.ID); err != nil {
			return err
		}
	}
	return tx.endHolds(slices.Collect(maps.Keys(finished)))
}

// stopSchedulesOf follows a rollback. Such a schedule would find the live revision that it expects,
// and publish the mistake again.
func (tx *tx) stopSchedulesOf(undone []model.ItemID) error {
	fault := model.Say("A rollback has changed one of these items since they were reviewed, so they will not be published. Review them again.")
	return tx.exec(`UPDATE schedules SET state = ?, fault = ? WHERE state = ?
		AND EXISTS (SELECT 1 FROM json_each(changes) c WHERE c.value ->> 'item' IN (SELECT value FROM json_each(?)))`,
		model.Failed, toJSON(fault), model.Waiting, toJSON(undone))
}
