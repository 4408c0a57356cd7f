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
		exists, err := one(tx, scalar[bool],
			`SELECT EXISTS (SELECT 1 FROM schedules WHERE run_at = ? AND state = ? AND changes = ?)`,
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
			scheduled := model.ScheduledChange{Change: change, RunAt: other.RunAt}
			return shared && scheduled.GivesWayTo(revision, schedule.RunAt)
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
	id, reason := change.Item, model.HeldForSchedule
	if _, isLive := state.Live[id]; !isLive && !id.Fixed() {
		reason = model.HeldAsNew
	}
	// A hold that would give way stays too, if the draft has text that the schedule does not take.
	hold, held := state.Holds[id]
	if held && (!holdRules[reason].replaces(hold.Reason) || state.Head(id) != change.To) {
		return nil
	}
	return tx.putHold(actor, id, reason)
}
