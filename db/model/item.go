package model

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"maps"
	"strings"
)

// Item is one thing that staff edit and publish. It may be incomplete or wrong.
// Items from the store are shared: Clone one before changing it.
type Item struct {
	ID ItemID `json:"id"`
	// Values holds each slot's text by its path, and each list's entry ids, joined by spaces,
	// by the list's key. Empty and default values are left out.
	Values map[string]string `json:"values"`
	// Stale holds, by path, the texts whose other language has changed since the two agreed,
	// each with what that language said then.
	Stale map[string]string `json:"stale,omitempty"`
}

// NewItem returns an empty item.
func NewItem(id ItemID) Item {
	return Item{ID: id, Values: map[string]string{}, Stale: map[string]string{}}
}

// Clone returns a copy that can be changed.
func (it Item) Clone() Item {
	clone := NewItem(it.ID)
	maps.Copy(clone.Values, it.Values)
	maps.Copy(clone.Stale, it.Stale)
	return clone
}

// Equal reports whether saving other over it would change nothing.
func (it Item) Equal(other Item) bool {
	return maps.Equal(it.Values, other.Values) && maps.Equal(it.Stale, other.Stale)
}

// Kind is the item's kind.
func (it Item) Kind() Kind { return it.ID.Kind() }

// Fields describes the item.
func (it Item) Fields() []Field {
	if page := builtIns[it.ID]; page != nil {
		return page.fields
	}
	return it.Kind().Fields()
}

// Handle is what the content file knows the item by. It is empty for a kind that is not Many.
func (it Item) Handle() string {
	if builtIns[it.ID] != nil {
		return strings.TrimPrefix(string(it.ID), string(it.Kind())+"-")
	}
	return it.Values[it.Kind().Collection().HandleKey]
}

// Key names the item in translation files and on the command line, as in "service.web-pentest".
func (it Item) Key() string { return Path(string(it.Kind()), it.Handle()) }

// Title is what staff call the item, in their language where it has one.
func (it Item) Title(lang Lang) Message {
	if it.ID == HomePage {
		return Say("Home page")
	}
	if !it.Kind().Many() {
		return it.Kind().Label()
	}
	for _, l := range []Lang{lang, lang.Other(), ""} {
		if title := it.Get(Path(it.Kind().Collection().TitleKey, string(l))); title != "" {
			return Verbatim(title)
		}
	}
	if handle := it.Handle(); handle != "" {
		return Verbatim(handle)
	}
	return Say("Untitled")
}

// Hidden reports whether the item is left out of the site.
func (it Item) Hidden() bool { return it.Values["hidden"] == "true" }

// SetHidden leaves the item out of the site, or puts it back.
func (it Item) SetHidden(hidden bool) {
	delete(it.Values, hiddenField.Key)
	if hidden {
		it.Values[hiddenField.Key] = "true"
	}
}

// Entries lists the ids of a list's entries, in order.
func (it Item) Entries(list string) []string { return strings.Fields(it.Values[list]) }

// SetEntries sets which entries a list has, and their order.
func (it Item) SetEntries(list string, ids []string) { it.Values[list] = strings.Join(ids, " ") }

// AddEntry appends an entry with values by their paths within it, unless the list has it already. Its id
// comes from its identity, so two lists that were made apart merge entry by entry.
func (it Item) AddEntry(list, identity string, values map[string]string) {
	entry := entryIDFor(identity)
	if strings.Contains(it.Values[list], entry) {
		return
	}
	it.Values[list] = strings.TrimSpace(it.Values[list] + " " + entry)
	for path, value := range values {
		it.Values[Path(list, entry, path)] = value
	}
}

func entryIDFor(identity string) string {
	sum := sha256.Sum256([]byte(identity))
	return hex.EncodeToString(sum[:6])
}

// Value is a slot's text, or its default while it is empty.
func (it Item) Value(slot Slot) string {
	if value := it.Values[slot.Path]; value != "" {
		return value
	}
	return slot.Field.Default[slot.Lang]
}

// Get is Value by path.
func (it Item) Get(path string) string {
	if value := it.Values[path]; value != "" {
		return value
	}
	fields := it.Fields()
	for i := range fields {
		rest, found := strings.CutPrefix(path, fields[i].Key)
		if found && fields[i].Default != nil && (rest == "" || rest[0] == '.') {
			return fields[i].Default[Lang(strings.TrimPrefix(rest, "."))]
		}
	}
	return ""
}

// Lists yields the item's list fields.
func (it Item) Lists() iter.Seq[*Field] {
	return func(yield func(*Field) bool) {
		fields := it.Fields()
		for i := range fields {
			if fields[i].Type == List && !yield(&fields[i]) {
				return
			}
		}
	}
}

// Slots yields every value that the item has room for, in form order, filled or not.
func (it Item) Slots() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		fields := it.Fields()
		for i := range fields {
			for _, slot := range it.SlotsOf(&fields[i]) {
				if !yield(slot) {
					return
				}
			}
		}
	}
}

// SlotsOf lists the slots of one of the item's fields.
func (it Item) SlotsOf(field *Field) []Slot {
	var slots []Slot
	if field.Type != List {
		for _, lang := range field.Langs() {
			slots = append(slots, Slot{Path: Path(field.Key, string(lang)), Field: field, Lang: lang})
		}
		return slots
	}
	for i, entry := range it.Entries(field.Key) {
		slots = append(slots, EntrySlots(field, entry, i+1)...)
	}
	return slots
}

// EntrySlots lists the slots of one entry of a list.
func EntrySlots(list *Field, entry string, position int) []Slot {
	var slots []Slot
	for i := range list.Entry {
		field := &list.Entry[i]
		for _, lang := range field.Langs() {
			slots = append(slots, Slot{
				Path: Path(list.Key, entry, field.Key, string(lang)), Field: field, Lang: lang,
				List: list, Entry: entry, Position: position,
			})
		}
	}
	return slots
}

// Slot finds a slot by its path.
func (it Item) Slot(path string) (Slot, bool) {
	for slot := range it.Slots() {
		if slot.Path == path {
			return slot, true
		}
	}
	return Slot{}, false
}
