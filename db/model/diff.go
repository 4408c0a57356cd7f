package model

import (
	"strings"
	"unicode"

	"github.com/sergi/go-diff/diffmatchpatch"
)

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
type Span struct {
	Text           string
	Removed, Added bool
}

// WordDiff compares two texts word by word.
func WordDiff(before, after string) []Span {
	var spans []Span
	for _, part := range diffPieces(wordsOf(before), wordsOf(after)) {
		spans = append(spans, Span{strings.Join(part.pieces, ""), part.operation == diffmatchpatch.DiffDelete, part.operation == diffmatchpatch.DiffInsert})
	}
	return joinChanges(spans)
}

func wordsOf(text string) []string {
	var words []string
	for text != "" {
		word := firstWord(text)
		words, text = append(words, word), text[len(word):]
	}
	return words
}

// diffPart is a run of pieces that were kept, removed or added.
type diffPart struct {
	operation diffmatchpatch.Operation
	pieces    []string
}

// diffPieces compares two texts that are cut into words or lines.
func diffPieces(before, after []string) []diffPart {
	// The library compares runes, so each distinct piece stands in as one, above the surrogates.
	const firstSymbol = 0x10000
	var distinct []string
	symbols := map[string]rune{}
	encode := func(pieces []string) []rune {
		encoded := make([]rune, len(pieces))
		for i, piece := range pieces {
			if symbols[piece] == 0 {
				symbols[piece] = firstSymbol + rune(len(distinct))
				distinct = append(distinct, piece)
			}
			encoded[i] = symbols[piece]
		}
		return encoded
	}
	var parts []diffPart
	for _, diff := range diffmatchpatch.New().DiffMainRunes(encode(before), encode(after), false) {
		part := diffPart{operation: diff.Type}
		for _, symbol := range diff.Text {
			part.pieces = append(part.pieces, distinct[symbol-firstSymbol])
		}
		parts = append(parts, part)
	}
	return parts
}

// joinChanges shows a rewritten passage as its old text and then its new one. Left apart, the
// spaces that the two happen to share would shuffle their words together.
func joinChanges(spans []Span) []Span {
	var joined []Span
	var removed, added strings.Builder
	flush := func() {
		if removed.Len() > 0 {
			joined = append(joined, Span{Text: removed.String(), Removed: true})
		}
		if added.Len() > 0 {
			joined = append(joined, Span{Text: added.String(), Added: true})
		}
		removed.Reset()
		added.Reset()
	}
	for i, span := range spans {
		between := i > 0 && i < len(spans)-1 && !strings.ContainsFunc(span.Text, func(r rune) bool { return inWord(r) || r == '\n' })
		if !span.Added && !span.Removed && !between {
			flush()
			joined = append(joined, span)
			continue
		}
		if !span.Added {
			removed.WriteString(span.Text)
		}
		if !span.Removed {
			added.WriteString(span.Text)
		}
	}
	flush()
	return joined
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// firstWord returns the leading run of letters and digits, or else the first character.
func firstWord(text string) string {
	var first rune
	for i, r := range text {
		if i == 0 {
			first = r
		} else if !inWord(first) || !inWord(r) {
			return text[:i]
		}
	}
	return text
}
