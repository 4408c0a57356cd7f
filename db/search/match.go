package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// Match is where an item holds a word: the slot, and the passage around Text.
type Match struct {
	Slot                model.Slot
	Before, Text, After string
}

// MatchIn finds the first field that holds a word, and the passage around it.
func MatchIn(it model.Item, words Words, prefer model.Lang) Match {
	const context = 50
	slots := slices.DeleteFunc(slices.Collect(it.Slots()), func(s model.Slot) bool { return !searchable(s) })
	if len(slots) == 0 {
		return Match{Slot: model.Slot{Field: &it.Fields()[0]}}
	}
	for _, slot := range slots {
		if slot.Lang != "" && spelledIn(model.Fold(it.Value(slot.In(prefer))), words[0]) != "" {
			slot = slot.In(prefer)
		}
		word := spelledIn(model.Fold(it.Value(slot)), words[0])
		if word == "" {
			continue
		}
		text := model.OneLine(it.Value(slot))
		if slot.Field.Type == model.Markdown {
			text = markdown.Plain(it.Value(slot))
		}
		folded := model.Fold(text)
		at := strings.Index(folded, word)
		if at < 0 { // It is in the markup, such as a link's address.
			at, word = 0, ""
		}
		// Stored text is composed, so folding keeps one letter for each of its letters.
		letters := []rune(text)
		start := min(utf8.RuneCountInString(folded[:at]), len(letters))
		end := min(start+utf8.RuneCountInString(word), len(letters))
		match := Match{
			Slot:   slot,
			Before: string(letters[max(start-context, 0):start]),
			Text:   string(letters[start:end]),
			After:  string(letters[end:min(end+context, len(letters))]),
		}
		if start > context {
			match.Before = "…" + match.Before
		}
		if end+context < len(letters) {
			match.After += "…"
		}
		return match
	}
	return Match{Slot: slots[0]}
}
