package transfer

import (
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// entry is the tidy values of one list entry, in the order of entryColumns.
type entry []string

// entryColumns describes the values that each entry of a list holds.
func entryColumns(list *model.Field) []model.Slot { return model.EntrySlots(list, "", 0) }

func entriesOf(it model.Item, list *model.Field) []entry {
	var entries []entry
	for _, id := range it.Entries(list.Key) {
		var values entry
		for _, slot := range model.EntrySlots(list, id, 0) {
			values = append(values, it.Values[slot.Path])
		}
		entries = append(entries, values)
	}
	return entries
}

// setEntries replaces a list. Entries keep the ids that they have in old, which translation
// keys, stale marks and merges depend on.
func setEntries(it, old model.Item, list *model.Field, entries []entry) {
	ids := matchEntries(old, list, entries)
	it.SetEntries(list.Key, ids)
	for i, id := range ids {
		for column, slot := range model.EntrySlots(list, id, 0) {
			it.Values[slot.Path] = entries[i][column]
		}
	}
}

// matchEntries finds each entry's id: by all its texts, then by any one text, then by position.
func matchEntries(old model.Item, list *model.Field, entries []entry) []string {
	oldIDs, oldEntries := old.Entries(list.Key), entriesOf(old, list)
	ids, used := make([]string, len(entries)), make([]bool, len(oldIDs))
	matchBy := func(text func(entry) string) {
		free := map[string][]int{}
		for i, values := range oldEntries {
			if key := text(values); !used[i] && key != "" {
				free[key] = append(free[key], i)
			}
		}
		for i, values := range entries {
			if key := text(values); ids[i] == "" && len(free[key]) > 0 {
				match := free[key][0]
				ids[i] = oldIDs[match]
				used[match] = true
				free[key] = free[key][1:]
			}
		}
	}
	matchBy(func(e entry) string { return strings.Join(e, "\x00") })
	for column, slot := range entryColumns(list) {
		if slot.Field.Type != model.Choice && slot.Field.Type != model.Bool {
			matchBy(func(e entry) string { return e[column] })
		}
	}
	for i := range ids {
		switch {
		case ids[i] != "":
		case i < len(oldIDs) && !used[i]:
			ids[i] = oldIDs[i]
		default:
			ids[i] = model.NewEntryID()
		}
	}
	return ids
}
