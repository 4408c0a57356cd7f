package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
)

// linkTargets lists the pages, images or files that a body can refer to.
func (a *App) linkTargets(r *request) ([]admin.Match, error) {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return nil, err
	}
	typed, lang := strings.TrimSpace(r.Form.Get("q")), r.textLanguage()
	items, anyAddress := pickable(state, r.Form.Get("pick"), lang)
	var matches []admin.Match
	query := search.Query{Words: search.Parse(typed), Among: items, Actor: r.actor(), Enough: dialogMatches}
	for _, it := range a.index.Find(state.Drafts, query) {
		target := pathOf(state.Drafts, it, lang)
		if target != "" && !it.Hidden() && it.Get("type") != model.SVG && len(matches) < 2*dialogMatches {
			matches = append(matches, r.matchFor(it, target, lang))
		}
	}
	address, certain := typedAddress(typed)
	if !anyAddress || address == "" {
		return matches, nil
	}
	withoutScheme := strings.TrimPrefix(strings.TrimPrefix(typed, "mailto:"), "tel:")
	asTyped := admin.Match{Target: address, TargetText: withoutScheme}
	if !certain || slices.ContainsFunc(matches, func(m admin.Match) bool { return m.Item.Handle() == typed }) {
		return append(matches, asTyped), nil
	}
	path, _, _ := strings.Cut(address, "#")
	for _, it := range items {
		if path != "" && (pathOf(state.Drafts, it, lang) == path || pathOf(state.Drafts, it, lang.Other()) == path) {
			asTyped = r.matchFor(it, address, lang)
		}
	}
	// Enter takes the first.
	others := slices.DeleteFunc(matches, func(m admin.Match) bool { return m.Target == address })
	return append([]admin.Match{asTyped}, others...), nil
}

func pathOf(drafts model.Snapshot, it model.Item, lang model.Lang) string {
	switch {
	case it.Kind().InLibrary():
		return it.LibraryPaths()[0]
	case it.Kind().Dated(): // The other language's lists show it too.
		return cmp.Or(drafts.PagePath(it, lang), drafts.PagePath(it, lang.Other()))
	}
	return drafts.PagePath(it, lang)
}

func (r *request) matchFor(it model.Item, target string, lang model.Lang) admin.Match {
	words := r.locale()
	words.Lang = lang
	title := words.Say(it.Title(lang))
	if !it.ID.Fixed() {
		title = cmp.Or(it.Get(model.Path("title", string(lang))), title)
	}
	return admin.Match{Item: it, Target: target, TargetText: title}
}

var fullAddressPattern = regexp.MustCompile(`(?i)^(https?://.|mailto:.|tel:.|\.{0,2}/|#\S+$)`)

// typedAddress reads what was typed as a link's target, or returns "". It is not certain of
// what may as well be words to search for, such as 2024-12345.
func typedAddress(typed string) (address string, certain bool) {
	_, notEmail := model.ParseEmail(typed)
	_, notPhone := model.ParsePhone(typed)
	switch {
	case fullAddressPattern.MatchString(typed):
		return typed, true
	case notEmail.IsZero() && !strings.ContainsAny(typed, " </"):
		return "mailto:" + typed, true
	case notPhone.IsZero():
		return "tel:" + model.Dial(typed), strings.Contains(typed, "+")
	case strings.HasPrefix((&model.Field{Type: model.URL}).Tidy(typed), "https://"):
		return "https://" + typed, true
	}
	return "", false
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
		isNoVideo := func(it model.Item) bool { return !strings.HasPrefix(it.MediaType(), "video/") }
		return slices.DeleteFunc(files, isNoVideo), false
	}
	return append(state.Drafts.ItemsOf(model.KindsWhere(model.Kind.HasPage)...), files...), true
}
