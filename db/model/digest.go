package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Digest is the same for two states of an item that would publish the same. It is empty for an
// empty item. Revisions store it, so it cannot be worked out differently without a migration.
func (it Item) Digest() string {
	values := it.byPosition()
	if len(values) == 0 {
		return ""
	}
	sum := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(values)) {
		_, _ = fmt.Fprintf(sum, "%s\x00%s\x00", path, values[path])
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// byPosition is the item's values as the public meets them: with no blank entry, and no entry's id.
func (it Item) byPosition() map[string]string {
	values := maps.Clone(it.Values)
	for list := range it.Lists() {
		delete(values, list.Key)
		position := 0
		for _, entry := range it.Entries(list.Key) {
			if !it.blank(list, entry) {
				position++
			}
			for _, slot := range EntrySlots(list, entry, position) {
				if value := it.Values[slot.Path]; value != "" {
					delete(values, slot.Path)
					values[Path(list.Key, "#"+strconv.Itoa(position), slot.Field.Key, string(slot.Lang))] = value
				}
			}
		}
	}
	return values
}
