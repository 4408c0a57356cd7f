package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/views/markdown"
)

func (a *App) search(r *request, offset, limit int) ([]admin.Match, error) {
	state, err := a.Store.State(r.Context())
	words := search.Parse(r.Form.Get("q"))
	if err != nil || len(words) == 0 {
		return nil, err
	}
	items := a.index.Find(state.Drafts, search.Query{Words: words, Among: state.Drafts.All(), Actor: r.actor(), Enough: offset + limit})
	var matches []admin.Match
	for _, it := range items[min(offset, len(items)):min(offset+limit, len(items))] {
		found := search.MatchIn(it, words, r.User.Language)
		matches = append(matches, admin.Match{Item: it, Slot: found.Slot, Before: found.Before, Text: found.Text, After: found.After})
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

// linkTargets lists the pages, images or files that a body can refer to.
func (a *App) linkTargets(r *request) ([]admin.Match, error) {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return nil, err
	}
	typed, lang := strings.TrimSpace(r.Form.Get("q")), model.English
	if r.Form.Get("lang") == string(model.Polish) {
		lang = model.Polish
	}
	var matches []admin.Match
	items, anyAddress := pickable(state, r.Form.Get("pick"), lang)
	address := (&model.Field{Type: model.URL}).Tidy(typed)
	if anyAddress && (strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")) {
		matches = append(matches, admin.Match{Target: model.EscapeURL(address), TargetText: markdown.Escape(typed)})
	}
	for _, it := range a.index.Find(state.Drafts, search.Query{Words: search.Parse(typed), Among: items, Actor: r.actor(), Enough: dialogMatches}) {
		target := state.Drafts.PagePath(it, lang)
		if it.Kind().Dated() { // The other language's lists show it too.
			target = cmp.Or(target, state.Drafts.PagePath(it, lang.Other()))
		}
		if it.Kind().InLibrary() {
			target = it.LibraryPaths()[0]
		}
		if target != "" && !it.Hidden() && it.Get("type") != model.SVG && len(matches) < 2*dialogMatches {
			title := r.locale()
			title.Lang = lang
			text := cmp.Or(it.Get(model.Path("title", string(lang))), title.Say(it.Title(lang)))
			if it.ID.Fixed() {
				text = title.Say(it.Title(lang))
			}
			matches = append(matches, admin.Match{Item: it, Target: target, TargetText: markdown.Escape(text)})
		}
	}
	return matches, nil
}

// pickable lists what a picker offers, and says whether it also takes an address that is typed.
func pickable(state *model.State, pick string, lang model.Lang) (items []model.Item, anyAddress bool) {
	library := state.Drafts.ItemsOf(model.KindsWhere(model.Kind.InLibrary)...)
	search.Sort(library, search.Newest, state, lang)
	files := slices.DeleteFunc(slices.Clone(library), func(it model.Item) bool { return it.Kind() == model.KindImage })
	switch pick {
	case "image":
		return slices.DeleteFunc(library, func(it model.Item) bool { return !showsInBody(it) }), false
	case "file":
		return files, false
	case "video":
		return slices.DeleteFunc(files, func(it model.Item) bool { return !strings.HasPrefix(it.MediaType(), "video/") }), false
	}
	return append(state.Drafts.ItemsOf(model.KindsWhere(model.Kind.HasPage)...), files...), true
}
