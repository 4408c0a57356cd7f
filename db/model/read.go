package model

import (
	"slices"
	"strconv"
)

// The readers below turn an item's values into the typed content that the renderer uses.

func (it Item) text(path string) Text {
	text := make(Text, 2)
	for _, lang := range Languages() {
		if value := it.Get(path + "." + string(lang)); value != "" {
			text[lang] = value
		}
	}
	return text
}

// inEveryLanguage is text for a field that may also be the same in all of them.
func (it Item) inEveryLanguage(path string) Text {
	if value := it.Values[path]; value != "" {
		return Both(value, value)
	}
	return it.text(path)
}

func (it Item) flag(path string) bool { return it.Get(path) == "true" }

// number is 0 for a value that is not one, which is a problem of its own.
func (it Item) number(path string) int {
	n, _ := strconv.Atoi(it.Get(path))
	return n
}

// givenNumber is nil for a value that is empty, or no number.
func (it Item) givenNumber(path string) *int {
	n, err := strconv.Atoi(it.Get(path))
	if err != nil {
		return nil
	}
	return &n
}

// blank reports whether nothing was typed into an entry. Such an entry is neither published nor a problem.
func (it Item) blank(list *Field, entry string) bool {
	return !slices.ContainsFunc(EntrySlots(list, entry, 0), func(s Slot) bool { return it.Values[s.Path] != "" })
}

// readList reads each entry that is not blank, given its path.
func readList[T any](it Item, key string, read func(path string) T) []T {
	var entries []T
	for list := range it.Lists() {
		if list.Key != key {
			continue
		}
		for _, entry := range it.Entries(key) {
			if !it.blank(list, entry) {
				entries = append(entries, read(Path(key, entry)))
			}
		}
	}
	return entries
}
