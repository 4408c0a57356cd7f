package search

import (
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// HasPassage reports whether a slot holds some words, be they copied from its Markdown or from its page.
func HasPassage(it model.Item, slot model.Slot, passage string) bool {
	passage, text := model.OneLine(passage), it.Value(slot)
	if passage == "" || text == "" || !searchable(slot) {
		return false
	}
	if strings.Contains(model.OneLine(text), passage) {
		return true
	}
	return slot.Field.Type == model.Markdown && strings.Contains(markdown.Plain(text), passage)
}
