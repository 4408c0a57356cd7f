package model

import (
	"maps"
	"slices"
	"strings"
)

// TagSlug is a tag's part of its page's address. Tags with one slug are one tag.
func TagSlug(tag string) string {
	slug := Slugify(spelledOut.Replace(tag))
	if slug == "index" { // Its short mirror would take the place of the list's.
		return "index-tag"
	}
	return slug
}

// Without this, C, C++ and C# would be the same.
var spelledOut = strings.NewReplacer("+", " plus ", "#", " sharp ")

// Tags lists an article's tags, each once.
func (it Item) Tags() []string {
	var tags []string
	seen := map[string]bool{"": true}
	for _, tag := range readList(it, "tags", it.Get) {
		if slug := TagSlug(tag); !seen[slug] {
			tags = append(tags, tag)
			seen[slug] = true
		}
	}
	return tags
}

// SetTag gives an article a tag, or takes it away.
func (it Item) SetTag(tag string, has bool) {
	var entries []string
	found := false
	for _, entry := range it.Entries("tags") {
		same := TagSlug(it.Values[Path("tags", entry)]) == TagSlug(tag)
		found = found || same
		if has || !same {
			entries = append(entries, entry)
		}
	}
	if has && !found {
		entry := NewEntryID()
		entries = append(entries, entry)
		it.Values[Path("tags", entry)] = tag
	}
	it.SetEntries("tags", entries)
}

// TagsOf lists the tags that some items have, each once, in order.
func TagsOf(items []Item) []string {
	spellings := map[string]string{}
	for _, it := range items {
		for _, tag := range it.Tags() {
			spellings[TagSlug(tag)] = tag
		}
	}
	var tags []string
	for _, slug := range slices.Sorted(maps.Keys(spellings)) {
		tags = append(tags, spellings[slug])
	}
	return tags
}
