package model

import (
	"crypto/sha256"
	"encoding/hex"
)

var navigationFields = []Field{
	{
		Key: "menu", Label: "Main menu", Help: "While this is empty, the menu shows Services, your first three pages, Developers and Contact.",
		Type: List, AddLabel: "Add a link", Entry: []Field{{Type: PageRef}},
	},
	{Key: "footer", Label: "Footer links", Help: "While this is empty, the footer repeats the main menu.", Type: List, AddLabel: "Add a link", Entry: []Field{{Type: PageRef}}},
	{Key: "services", Label: "Order of services", Type: List, Managed: true, Entry: []Field{{Type: PageRef}}},
	{Key: "pages", Label: "Order of pages", Type: List, Managed: true, Entry: []Field{{Type: PageRef}}},
}

func (it Item) refs(list string) []ItemID {
	return readList(it, list, func(path string) ItemID { return ItemID(it.Values[path]) })
}

func orderKey(kind Kind) string { return string(kind) + "s" }

func (it Item) order(kind Kind) []ItemID { return it.refs(orderKey(kind)) }

// SetOrder records, in the navigation, the order of the services or of the ordinary pages.
func (it Item) SetOrder(kind Kind, ids []ItemID) {
	list := orderKey(kind)
	entries := make([]string, len(ids))
	for i, id := range ids {
		// The entry's id comes from the item's, so that a move shows and merges as a move.
		sum := sha256.Sum256([]byte(id))
		entries[i] = hex.EncodeToString(sum[:6])
		it.Values[Path(list, entries[i])] = string(id)
	}
	it.SetEntries(list, entries)
}
