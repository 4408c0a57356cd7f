package transfer

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

func saysNone(list *jsontree.Node) bool {
	return list != nil && (list.Kind == jsontree.Null || list.Kind == jsontree.Array && len(list.Children) == 0)
}

// keepAbsentCells gives each entry of a partial file what the file leaves out of it, if it is an entry that was there.
// Any other keeps only the translation of a text that has not changed.
func keepAbsentCells(it, old model.Item, list *model.Field, node *jsontree.Node, rows [][]*jsontree.Node) {
	ids := it.Entries(list.Key)
	inPlace := len(ids) == len(old.Entries(list.Key))
	for i, id := range ids {
		slots := model.EntrySlots(list, id, 0)
		same := isSameEntry(it, old, slots, rows[i], inPlace)
		for column, slot := range slots {
			if rows[i][column] != nil || IsListPerLanguage(list) && node.Child(string(slot.Lang)) != nil {
				continue
			}
			source := slot.In(slot.Lang.Other()).Path
			if same || slot.Lang != "" && it.Values[source] != "" && it.Values[source] == old.Values[source] {
				it.Values[slot.Path] = old.Values[slot.Path]
			}
		}
	}
}

// isSameEntry goes by what names an entry, such as its date, then by any text.
// One that gives only prose is an edit of the entry in its place, unless entries have come or gone.
func isSameEntry(it, old model.Item, slots []model.Slot, given []*jsontree.Node, inPlace bool) bool {
	for column, slot := range slots {
		if given[column] == nil || slot.Field.Type == model.Bool || slot.Field.Type == model.Choice {
			continue
		}
		unchanged := it.Values[slot.Path] != "" && it.Values[slot.Path] == old.Values[slot.Path]
		if unchanged || column == 0 && slot.Lang == "" {
			return unchanged
		}
		inPlace = inPlace && slot.Lang != ""
	}
	return inPlace
}
