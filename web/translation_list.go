package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showTranslations(r *request) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	wanted, narrowed := map[string][]model.Translation{
		"missing": {model.Missing}, "stale": {model.Stale}, "needed": {model.Missing, model.Stale},
	}[r.Form.Get("show")]
	if !narrowed {
		wanted = []model.Translation{model.Missing, model.Stale, model.Current}
	}
	words := search.Parse(r.Form.Get("q"))
	offset, limit := r.window()
	var rows []admin.TranslationRow
	for _, it := range state.Drafts.All() {
		if len(rows) >= offset+limit {
			break
		}
		// What is remembered of each item rules most of a large site out at a glance.
		counts := a.countsOf(state.Drafts, it)
		needsWork := slices.ContainsFunc(model.Languages(), func(lang model.Lang) bool {
			return counts[lang].Missing+counts[lang].Stale > 0
		})
		if narrowed && !needsWork || !a.index.InText(state.Drafts, it, words) {
			continue
		}
		for slot := range it.Slots() {
			if slot.Lang == model.English && textMatches(state.Drafts, it, slot, wanted, words) {
				rows = append(rows, admin.TranslationRow{
					Key:      model.Path(it.Key(), slot.FieldPath()),
					Revision: model.Revision{ID: state.Drafts[it.ID].ID, Item: it},
					Slot:     slot,
				})
			}
		}
	}
	screen := admin.TranslationsScreen{Progress: a.translationProgress(state.Drafts)}
	screen.Rows, screen.Pager = pageOf(r, rows)
	return r.render(admin.Translations(screen))
}

func textMatches(
	drafts model.Snapshot, it model.Item, english model.Slot, wanted []model.Translation, words search.Words,
) bool {
	polish := english.In(model.Polish)
	if !slices.Contains(wanted, it.Translation(english)) && !slices.Contains(wanted, it.Translation(polish)) {
		return false
	}
	return len(words) == 0 || words.In(search.Names(drafts, it)+" "+it.Value(english)+" "+it.Value(polish))
}

// textCounts counts one item's texts, by language.
type textCounts map[model.Lang]admin.LanguageProgress

func (a *App) countsOf(drafts model.Snapshot, it model.Item) textCounts {
	return a.counts.Get(model.Revision{ID: drafts[it.ID].ID, Item: it}, func() textCounts {
		counts := textCounts{}
		for slot := range it.Slots() {
			count := counts[slot.Lang]
			switch it.Translation(slot) {
			case model.Unused:
				continue
			case model.Missing:
				count.Missing++
			case model.Stale:
				count.Stale++
			}
			count.Total++
			counts[slot.Lang] = count
		}
		return counts
	})
}

func (a *App) translationProgress(drafts model.Snapshot) []admin.LanguageProgress {
	var progress []admin.LanguageProgress
	for _, lang := range model.Languages() {
		progress = append(progress, admin.LanguageProgress{Lang: lang})
	}
	for _, it := range drafts.All() {
		counts := a.countsOf(drafts, it)
		for i := range progress {
			count := counts[progress[i].Lang]
			progress[i].Total += count.Total
			progress[i].Missing += count.Missing
			progress[i].Stale += count.Stale
		}
	}
	return progress
}
