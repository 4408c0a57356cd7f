package model

import "github.com/imprint-cms/imprint/db/model/textdiff"

// Difference is one slot that differs between two states of an item, or one list whose order does.
type Difference struct {
	Slot          Slot
	Before, After string
	Reordered     bool
}

// Label names what differs.
func (d Difference) Label() Message { return d.Slot.Label() }

// Diff lists what differs, in form order.
func Diff(before, after Item) []Difference {
	var differences []Difference
	fields := after.Fields()
	kept := after.entrySet()
	for i := range fields {
		field := &fields[i]
		slots := after.SlotsOf(field)
		for _, slot := range before.SlotsOf(field) {
			if slot.List != nil && !kept[slot.entryPath()] {
				slots = append(slots, slot)
			}
		}
		for _, slot := range slots {
			if was, is := before.Value(slot), after.Value(slot); was != is {
				differences = append(differences, Difference{Slot: slot, Before: was, After: is})
			}
		}
		if field.Type == List && reordered(before.Entries(field.Key), after.Entries(field.Key)) {
			differences = append(differences, Difference{Slot: Slot{Path: field.Key, Field: field}, Reordered: true})
		}
	}
	return differences
}

// CutsMuch reports whether an edit removed or typed over a long passage, or most of a text.
func CutsMuch(before, after Item) bool {
	const passage, shortText = 200, 20
	for slot := range before.Slots() {
		was, is := before.Values[slot.Path], after.Values[slot.Path]
		lost := was
		for lost != "" && is != "" && lost[0] == is[0] {
			lost, is = lost[1:], is[1:]
		}
		for lost != "" && is != "" && lost[len(lost)-1] == is[len(is)-1] {
			lost, is = lost[:len(lost)-1], is[:len(is)-1]
		}
		if len(lost) >= passage || len(lost) >= shortText && len(lost) > len(was)/2 {
			return true
		}
	}
	return false
}

// Span is a run of words that a change kept, removed or added.
type Span textdiff.Span

// WordDiff compares two texts word by word.
func WordDiff(before, after string) []Span {
	var spans []Span
	for _, span := range textdiff.Words(before, after) {
		spans = append(spans, Span(span))
	}
	return spans
}
