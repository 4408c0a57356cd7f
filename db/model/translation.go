package model

import (
	"maps"
	"slices"
	"strings"
)

// Translation is how a text stands against its other language.
type Translation string

// The states of a text.
const (
	Current Translation = "current"
	Missing Translation = "missing"
	Stale   Translation = "stale"
	// Unused is a text that is not needed: empty in both languages, not prose, or on a page
	// that exists only in the other language.
	Unused Translation = "unused"
)

// Translation reports the state of one slot.
func (it Item) Translation(slot Slot) Translation {
	if !slot.Field.IsProse() || !it.ExistsIn(slot.Lang) {
		return Unused
	}
	_, stale := it.Stale[slot.Path]
	switch filled := it.Value(slot) != ""; {
	case filled && stale:
		return Stale
	case filled:
		return Current
	case it.Value(slot.In(slot.Lang.Other())) != "":
		return Missing
	}
	return Unused
}

// TrackStale updates it.Stale for one person's edit, given the item as they found it and as
// it stood before this save. Judging by what they found means that typing a translation over
// several autosaves never makes its source stale.
func (it Item) TrackStale(found, previous Item) {
	for slot := range it.Slots() {
		if !slot.Field.IsProse() || slot.Lang != English {
			continue
		}
		pair := []Slot{slot, slot.In(Polish)}
		if it.Value(pair[0]) == previous.Value(pair[0]) && it.Value(pair[1]) == previous.Value(pair[1]) {
			continue
		}
		delete(it.Stale, pair[0].Path)
		delete(it.Stale, pair[1].Path)
		for i, text := range pair {
			if source, stale := it.staleSince(found, text, pair[1-i]); stale {
				it.Stale[text.Path] = source
			}
		}
	}
}

// TrackUnseen marks a text that was written beside an outdated source: seen is what its author's
// form held, and someone else has changed the other language since. It follows TrackStale.
func (it Item) TrackUnseen(seen, previous Item) {
	for slot := range it.Slots() {
		if !slot.Field.IsProse() || it.Value(slot) == "" || it.Value(slot) == previous.Value(slot) {
			continue
		}
		source := slot.In(slot.Lang.Other())
		if saw, is := seen.Value(source), it.Value(source); saw != "" && is != "" && saw != is {
			it.Stale[slot.Path] = saw
			delete(it.Stale, source.Path)
		}
	}
}

// staleSince reports whether text is stale after an edit of found, and what its source said when they last agreed.
func (it Item) staleSince(found Item, text, source Slot) (string, bool) {
	if it.Value(text) == "" || it.Value(source) == "" || it.Value(text) != found.Value(text) {
		return "", false
	}
	agreed, wasStale := found.Stale[text.Path]
	if !wasStale {
		if found.Translation(source) != Current {
			return "", false // The edit brought the other language up to date.
		}
		agreed = found.Value(source)
	}
	return agreed, agreed != it.Value(source)
}

// TranslationWarnings finds stale texts, and numbers that differ between the languages.
func (it Item) TranslationWarnings() Problems {
	var warnings Problems
	for slot := range it.Slots() {
		switch state := it.Translation(slot); {
		case state == Stale:
			warnings = append(warnings, it.Warning(slot.Path, Say("The other language has changed since this was written. Update it, or confirm that it is still correct.")))
		case state == Current && slot.Lang == Polish && it.Translation(slot.In(English)) == Current:
			if odd := Unshared(numbers(it.Value(slot)), numbers(it.Value(slot.In(English)))); len(odd) > 0 {
				fix := Say("These numbers are in only one of the languages: %s. Check that both say the same.", strings.Join(odd, ", "))
				warnings = append(warnings, it.Warning(slot.Path, fix))
			}
		}
	}
	return warnings
}

// Unshared lists, sorted, the values of the keys that are in only one of two maps.
func Unshared(a, b map[string]string) []string {
	odd := maps.Clone(a)
	for key, value := range b {
		if _, shared := a[key]; shared {
			delete(odd, key)
		} else {
			odd[key] = value
		}
	}
	return slices.Sorted(maps.Values(odd))
}

// separates reports whether a character can stand inside a number, before so many digits.
func separates(r rune, digits int) bool {
	return strings.ContainsRune(".,", r) || digits == 3 && strings.ContainsRune(" \u00a0\u202f", r)
}

// numbers finds a text's numbers by their digits alone, since 5,000.5 is 5 000,5 in Polish.
func numbers(text string) map[string]string {
	found := map[string]string{}
	runes := []rune(withoutLinkTargets(text))
	digitsAt := func(start int) int {
		end := start
		for end < len(runes) && runes[end] >= '0' && runes[end] <= '9' {
			end++
		}
		return end - start
	}
	for i := 0; i < len(runes); i++ {
		start, key := i, ""
		for n := digitsAt(i); n > 0; {
			key += string(runes[i : i+n])
			i += n
			n = digitsAt(i + 1)
			if n == 0 || !separates(runes[i], n) {
				found[key] = string(runes[start:i])
				break
			}
			i++
		}
	}
	return found
}

// withoutLinkTargets drops addresses, whose digits may rightly differ between the languages.
func withoutLinkTargets(text string) string {
	parts := strings.Split(text, "](")
	for i, part := range parts[1:] {
		if _, after, closed := strings.Cut(part, ")"); closed {
			parts[i+1] = after
		}
	}
	return strings.Join(parts, "]")
}

// AsEditOf tidies an item, and gives it the stale marks that typing it over old would.
func (it Item) AsEditOf(old Item) Item {
	it.Stale = old.Stale
	it = it.Tidy()
	it.TrackStale(old, old)
	return it
}
