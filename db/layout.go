package db

import "github.com/imprint-cms/imprint/db/model"

// writeDraft replaces an item's rows: its lists' entries, its localised texts and its plain values.
// An empty item leaves none.
func (tx *tx) writeDraft(it model.Item) error {
	for _, table := range []string{"plain_values", "translations", "entries"} {
		if err := tx.exec(`DELETE FROM `+table+` WHERE item_id = ?`, it.ID); err != nil {
			return err
		}
	}
	entryRows := map[string]int64{}
	for list := range it.Lists() {
		for position, entry := range it.Entries(list.Key) {
			row, err := tx.insert(`INSERT INTO entries (item_id, list, entry_id, position) VALUES (?, ?, ?, ?)`,
				it.ID, list.Key, entry, position)
			if err != nil {
				return err
			}
			entryRows[model.Path(list.Key, entry)] = row
		}
	}
	for slot := range it.Slots() {
		var entry int64
		if slot.List != nil {
			entry = entryRows[model.Path(slot.List.Key, slot.Entry)]
		}
		if err := tx.insertSlot(it, slot, entry); err != nil {
			return err
		}
	}
	return nil
}

func (tx *tx) insertSlot(it model.Item, slot model.Slot, entry int64) error {
	text, source := it.Values[slot.Path], it.Stale[slot.Path]
	switch {
	case text == "" && source == "":
		return nil
	case slot.Lang == "":
		return tx.exec(`INSERT INTO plain_values VALUES (?, ?, ?, ?)`, it.ID, nullable(entry), slot.Field.Key, text)
	}
	return tx.exec(`INSERT INTO translations VALUES (?, ?, ?, ?, ?, ?)`,
		it.ID, nullable(entry), slot.Field.Key, slot.Lang, text, nullable(source))
}

// readDraft is the inverse of writeDraft.
func (tx *tx) readDraft(id model.ItemID) (model.Item, error) {
	it := model.NewItem(id)
	var path, text, source string
	err := tx.each([]any{&path, &text, &source}, func() {
		if text != "" {
			it.Values[path] = text
		}
		if source != "" {
			it.Stale[path] = source
		}
	}, `SELECT list, group_concat(entry_id, ' ' ORDER BY position), '' FROM entries WHERE item_id = ?1 GROUP BY list
UNION ALL SELECT concat_ws('.', e.list, e.entry_id, nullif(t.field, ''), t.language),
			t.text, ifnull(t.stale_against, '')
			FROM translations t LEFT JOIN entries e ON e.id = t.entry WHERE t.item_id = ?1
		UNION ALL SELECT concat_ws('.', e.list, e.entry_id, nullif(v.field, '')), v.value, ''
			FROM plain_values v LEFT JOIN entries e ON e.id = v.entry WHERE v.item_id = ?1`, id)
	return it, err
}
