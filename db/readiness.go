package db

import "github.com/imprint-cms/imprint/db/model"

// readReadiness fills in a state's holds, verdicts and scheduled changes.
func (tx *tx) readReadiness(state *model.State) error {
	state.Held = map[model.ItemID]bool{}
	state.Holds = map[model.ItemID]model.Hold{}
	var id model.ItemID
	var hold model.Hold
	err := tx.each([]any{&id, &hold.ID, &hold.Reason, &hold.Author, &hold.Via, millis{&hold.At}},
		func() {
			state.Held[id] = true
			state.Holds[id] = hold
		},
		`SELECT item_id, id, reason, author, via, held_at FROM holds WHERE NOT lifted`)
	if err != nil {
		return err
	}
	if err := tx.readVerdicts(state); err != nil {
		return err
	}
	waiting, err := tx.waitingSchedules()
	state.Scheduled = map[model.ItemID][]model.ScheduledChange{}
	for _, schedule := range waiting {
		for _, change := range schedule.Changes {
			scheduled := model.ScheduledChange{Change: change, Schedule: schedule.ID, RunAt: schedule.RunAt}
			state.Scheduled[change.Item] = append(state.Scheduled[change.Item], scheduled)
		}
	}
	return err
}
