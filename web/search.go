package web

import (
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) search(r *request, offset, limit int) ([]admin.Match, error) {
	state, err := a.Store.State(r.Context())
	words := search.Parse(r.Form.Get("q"))
	if err != nil || len(words) == 0 {
		return nil, err
	}
	query := search.Query{Words: words, Among: state.Drafts.All(), Actor: r.actor(), Enough: offset + limit}
	items := a.index.Find(state.Drafts, query)
	var matches []admin.Match
	for _, it := range items[min(offset, len(items)):min(offset+limit, len(items))] {
		found := search.MatchIn(it, words, r.User.Language)
		matches = append(matches, admin.Match{
			Item: it, Slot: found.Slot, Before: found.Before, Text: found.Text, After: found.After,
		})
	}
	return matches, nil
}

func (a *App) showSearch(r *request) error {
	offset, limit := r.window()
	matches, err := a.search(r, offset, limit)
	if err != nil {
		return err
	}
	return r.render(admin.Search(paged(r, matches)))
}

// dialogMatches is how many results the dialog shows.
const dialogMatches = 12

func (a *App) showMatches(r *request) error {
	find := func(r *request) ([]admin.Match, error) { return a.search(r, 0, dialogMatches) }
	if r.Form.Has("pick") {
		find = a.linkTargets
	}
	matches, err := find(r)
	if err != nil {
		return err
	}
	return r.renderPart(admin.Matches(matches))
}
