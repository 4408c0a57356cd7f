package db

import "github.com/imprint-cms/imprint/db/model"

func revisionsOf(changes []model.Change) []model.RevisionID {
	ids := make([]model.RevisionID, len(changes))
	for i, change := range changes {
		ids[i] = change.To
	}
	return ids
}

func itemsOf(changes []model.Change) []model.ItemID {
	ids := make([]model.ItemID, len(changes))
	for i, change := range changes {
		ids[i] = change.Item
	}
	return ids
}

// draftIsLive is a condition on a row of a table that has an item_id.
func draftIsLive(table string) string {
	return `EXISTS (SELECT 1 FROM items i JOIN revisions draft ON draft.id = i.revision_id
		LEFT JOIN revisions live ON live.id = i.live_revision_id
		WHERE i.id = ` + table + `.item_id AND draft.digest = ifnull(live.digest, ''))`
}

// inNoSchedule is another such condition.
const inNoSchedule = `item_id NOT IN (SELECT c.value ->> 'item' FROM schedules s, json_each(s.changes) c
	WHERE s.state = '` + string(model.Waiting) + `')`
