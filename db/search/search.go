// Package search finds words in the drafts, whatever their case and accents, and filters and sorts their lists.
// It does no I/O.
package search

import (
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// Index remembers each revision's text, folded. The zero value is ready, and safe for concurrent use.
type Index struct{ names, texts model.Memo[string] }

// Query asks for the items that hold all of some words.
type Query struct {
	Words Words
	// Among are the drafts to look at, in order. Actor's role may rule some out.
	Among []model.Item
	Actor model.Actor
	// Enough ends the search in the texts, though not in the names.
	Enough int
}

// Find lists the items that match, those that have the words in their names first.
func (x *Index) Find(drafts model.Snapshot, q Query) []model.Item {
	var named, others []model.Item
	for _, it := range q.Among {
		switch {
		case q.Actor.MayChange(it.Kind()) != nil:
		case x.InNames(drafts, it, q.Words):
			named = append(named, it)
		case len(named)+len(others) < q.Enough && x.InText(drafts, it, q.Words):
			others = append(others, it)
		}
	}
	return append(named, others...)
}

// InNames reports whether the words are in what a list shows of a draft.
func (x *Index) InNames(drafts model.Snapshot, it model.Item, words Words) bool {
	if len(words) == 0 {
		return true
	}
	return words.inFolded(x.names.Get(revisionOf(drafts, it), func() string { return model.Fold(Names(drafts, it)) }))
}

// InText reports whether the words are anywhere in a draft.
func (x *Index) InText(drafts model.Snapshot, it model.Item, words Words) bool {
	return len(words) == 0 || words.inFolded(x.texts.Get(revisionOf(drafts, it), func() string {
		texts := []string{Names(drafts, it)}
		for slot := range it.Slots() {
			if searchable(slot) {
				texts = append(texts, it.Value(slot))
			}
		}
		return model.Fold(strings.Join(texts, "\n"))
	}))
}

// revisionOf is the latest of the item's own and those of the pages above it, which make its address.
func revisionOf(drafts model.Snapshot, it model.Item) model.Revision {
	latest := drafts[it.ID].ID
	if latest != 0 {
		latest = max(latest, drafts[it.Kind().ListPage()].ID)
		for _, parent := range drafts.Parents(it) {
			latest = max(latest, drafts[parent.ID].ID)
		}
	}
	return model.Revision{ID: latest, Item: it}
}

// Names is all that a list shows of an item.
func Names(drafts model.Snapshot, it model.Item) string {
	names := []string{it.Handle()}
	for _, lang := range model.Languages() {
		names = append(names, it.Title(lang).Error(), drafts.PagePath(it, lang))
	}
	return strings.Join(names, " ")
}

func searchable(slot model.Slot) bool {
	managed := slot.Field.Managed || slot.List != nil && slot.List.Managed
	return slot.Field.Type != model.Bool && !slot.Field.IsRef() && !managed
}
