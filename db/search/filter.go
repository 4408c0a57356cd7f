package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/imprint-cms/imprint/db/model"
)

// Filter narrows a list of articles. What is empty lets everything through.
type Filter struct {
	Tag    string
	Author model.ItemID
	// From and To are dates, as YYYY-MM-DD, and count as inside.
	From, To string
}

// Keeps reports whether an item passes.
func (f Filter) Keeps(it model.Item) bool {
	date := it.Values["date"]
	hasTag := func(tag string) bool { return model.TagSlug(tag) == model.TagSlug(f.Tag) }
	switch {
	case date < f.From, f.To != "" && (date == "" || date > f.To):
		return false
	case f.Author != "" && !slices.Contains(it.Authors(), f.Author):
		return false
	}
	return f.Tag == "" || slices.ContainsFunc(it.Tags(), hasTag)
}

// Order is a way to sort a list.
type Order string

// The orders. Any other leaves a list as it is.
const (
	Newest      Order = "newest"
	Oldest      Order = "oldest"
	ByTitle     Order = "title"
	ByAuthor    Order = "author"
	ByTag       Order = "tag"
	ByState     Order = "state"
	LatestSaved Order = "edited"
)

// Sort orders drafts for a reader of a language. Those that lack what they are sorted by come last.
func Sort(items []model.Item, order Order, state *model.State, lang model.Lang) {
	keyOf := sortKey(order, state, lang)
	if keyOf == nil {
		return
	}
	keys := make(map[model.ItemID]string, len(items))
	for _, it := range items {
		keys[it.ID] = keyOf(it)
	}
	collator := collate.New(language.Make(string(lang)), collate.IgnoreCase)
	slices.SortStableFunc(items, func(a, b model.Item) int {
		first, second := keys[a.ID], keys[b.ID]
		switch {
		case first == "" || second == "":
			return cmp.Compare(second, first)
		case order == Newest || order == LatestSaved:
			return cmp.Compare(second, first)
		case order == Oldest:
			return cmp.Compare(first, second)
		}
		return collator.CompareString(first, second)
	})
}

func sortKey(order Order, state *model.State, lang model.Lang) func(model.Item) string {
	switch order {
	case Newest, Oldest:
		// An id starts with its kind, and goes on with its age.
		return func(it model.Item) string {
			return it.Values["date"] + strings.TrimPrefix(string(it.ID), string(it.Kind()))
		}
	case ByTitle:
		return func(it model.Item) string { return it.Title(lang).Error() }
	case ByTag:
		return func(it model.Item) string { return strings.Join(it.Tags(), " ") }
	case ByAuthor:
		return func(it model.Item) string {
			if authors := it.Authors(); len(authors) > 0 {
				return state.Named(authors[0]).Title(lang).Error()
			}
			return ""
		}
	case ByState:
		return func(it model.Item) string {
			if !state.Pending(it.ID) {
				return ""
			}
			return strconv.Itoa(slices.Index(model.Readinesses(), state.Readiness(it.ID)))
		}
	case LatestSaved:
		return func(it model.Item) string { return fmt.Sprintf("%019d", state.Drafts[it.ID].ID) }
	}
	return nil
}
