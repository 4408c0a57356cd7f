package web

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/views/markdown"
)

func searchWords(typed string) []string {
	const maxWords = 10
	words := strings.Fields(model.Fold(typed))
	return words[:min(len(words), maxWords)]
}

func containsAll(folded string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return spelledIn(folded, word) == "" })
}

// groupedNumber matches a number with hyphens, dots or slashes in it, such as a NIP as it is usually written.
var groupedNumber = regexp.MustCompile(`^[a-z]{0,2}-?\d+([-./]\d+)+$`)

// spelledIn returns a word as a text has it, or "". Identifiers are stored without their separators.
func spelledIn(folded, word string) string {
	if strings.Contains(folded, word) {
		return word
	}
	if !strings.ContainsAny(word, "-./") || !groupedNumber.MatchString(word) {
		return ""
	}
	if bare := separators.Replace(word); strings.Contains(folded, bare) {
		return bare
	}
	return ""
}

var separators = strings.NewReplacer("-", "", ".", "", "/", "")

func searchable(slot model.Slot) bool {
	return slot.Field.Type != model.Bool && slot.Field.Type != model.PageRef && slot.Field.Type != model.ImageRef &&
		!slot.Field.Managed && (slot.List == nil || !slot.List.Managed)
}

// foldedText is all of an item's text, folded: its names on the first line, and the rest below.
func (a *App) foldedText(drafts model.Snapshot, it model.Item) string {
	return a.folded.Get(model.Revision{ID: drafts[it.ID].ID, Item: it}, func() string {
		texts := []string{namesOf(it)}
		for slot := range it.Slots() {
			if searchable(slot) {
				texts = append(texts, it.Value(slot))
			}
		}
		return model.Fold(strings.Join(texts, "\n"))
	})
}

// find lists the items that hold all the words, those that have them in their names first.
func (a *App) find(r *request, words []string, items []model.Item, drafts model.Snapshot, enough int) []model.Item {
	var named, others []model.Item
	for _, it := range items {
		if r.User.Actor("").MayChange(it.Kind()) != nil {
			continue
		}
		text := a.foldedText(drafts, it)
		if names, _, _ := strings.Cut(text, "\n"); containsAll(names, words) {
			named = append(named, it)
		} else if len(named)+len(others) < enough && containsAll(text, words) {
			others = append(others, it)
		}
	}
	return append(named, others...)
}

// matchOf finds the first field that holds a word, and the passage around it.
func matchOf(it model.Item, words []string, prefer model.Lang) admin.Match {
	const context = 50
	slots := slices.DeleteFunc(slices.Collect(it.Slots()), func(s model.Slot) bool { return !searchable(s) })
	if len(slots) == 0 {
		return admin.Match{Item: it, Slot: model.Slot{Field: &it.Fields()[0]}}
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
		match := admin.Match{Item: it, Slot: slot, Before: string(letters[max(start-context, 0):start]), Text: string(letters[start:end]), After: string(letters[end:min(end+context, len(letters))])}
		if start > context {
			match.Before = "…" + match.Before
		}
		if end+context < len(letters) {
			match.After += "…"
		}
		return match
	}
	return admin.Match{Item: it, Slot: slots[0]}
}

func (a *App) search(r *request, offset, limit int) ([]admin.Match, error) {
	state, err := a.Store.State(r.Context())
	words := searchWords(r.Form.Get("q"))
	if err != nil || len(words) == 0 {
		return nil, err
	}
	items := a.find(r, words, state.Drafts.All(), state.Drafts, offset+limit)
	var matches []admin.Match
	for _, it := range items[min(offset, len(items)):min(offset+limit, len(items))] {
		matches = append(matches, matchOf(it, words, r.User.Language))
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

// linkTargets lists the pages or the images that a body can refer to.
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
	items := slices.Concat(state.Drafts.Items(model.KindService), state.Drafts.Items(model.KindPage))
	if r.Form.Get("pick") == "image" {
		items = state.Drafts.Items(model.KindImage)
		slices.Reverse(items)
	} else if address := (&model.Field{Type: model.URL}).Tidy(typed); strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://") {
		matches = append(matches, admin.Match{Target: model.EscapeURL(address), TargetText: markdown.Escape(typed)})
	}
	for _, it := range a.find(r, searchWords(typed), items, state.Drafts, dialogMatches) {
		target := it.PagePath(lang)
		if it.Kind() == model.KindImage {
			target = model.ImagePrefix + it.Handle()
		}
		if target != "" && !it.Hidden() && it.Get("type") != model.SVG && len(matches) < 2*dialogMatches {
			title := r.locale()
			title.Lang = lang
			matches = append(matches, admin.Match{Item: it, Target: target, TargetText: markdown.Escape(title.Say(it.Title(lang)))})
		}
	}
	return matches, nil
}
