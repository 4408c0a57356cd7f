package db

import (
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// finishSchedule follows a schedule's publish. A later schedule of the same item starts from what this one made live.
func (tx *tx) finishSchedule(id int64) error {
	published, err := all(tx, func(c *model.Change) []any { return []any{&c.Item, &c.To} },
		`SELECT i.id, ifnull(i.live_revision_id, 0)
		FROM schedules s, json_each(s.changes) c JOIN items i ON i.id = c.value ->> 'item'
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
		err := tx.exec(`UPDATE schedules SET changes = ? WHERE id = ?`, toJSON(later.Changes), later.ID)
		if err != nil {
			return err
		}
	}
	return tx.endHolds(slices.Collect(maps.Keys(finished)))
}
