package transfer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/bilingual"
)

// TextChange is one language of one text that a translation file would change.
type TextChange struct {
	Key string
	// Item is the draft before the import, and Slot the language that changes.
	Item          model.Item
	Slot          model.Slot
	Before, After string
}

// TranslationPlan is what importing a translation file would do.
type TranslationPlan struct {
	Batch model.Batch
	// Changes are the changes in Batch, with the conflicts that were chosen to be overwritten.
	// A stale text that the file only confirms is among them, the same before and after.
	Changes []TextChange
	// Conflicts are left out of Batch: their text was changed here too since the export.
	Conflicts []TextChange
	// Unknown lists the file's keys that name no text.
	Unknown []string
	Notes   []model.Message
}

// PlanTranslations works out what a translator's file would change. overwrite, which may be nil,
// says whether the file wins for a text that was also changed here.
func PlanTranslations(
	data []byte, format Format, drafts model.Snapshot, overwrite func(key string) bool,
) (TranslationPlan, error) {
	file, err := readTranslations(data, format)
	if err != nil {
		return TranslationPlan{}, err
	}
	rows, unknown, err := matchRows(file.Units, allTexts(drafts))
	if err != nil {
		return TranslationPlan{}, err
	}
	im := translationImporter{planner: newPlanner(drafts), overwrite: overwrite, edited: map[model.ItemID]model.Item{}}
	im.notes = file.Notes
	if len(file.Units) == 0 {
		im.note(model.Say("The file holds no texts. Check that it is the right one."))
	}
	for _, row := range rows {
		if err := im.row(row); err != nil {
			return TranslationPlan{}, err
		}
	}
	if err := im.putEdited(rows); err != nil {
		return TranslationPlan{}, err
	}
	plan := im.plan()
	return TranslationPlan{
		Batch: plan.Batch, Changes: im.changes, Conflicts: im.conflicts, Unknown: unknown,
		Notes: plan.Notes,
	}, nil
}

func readTranslations(data []byte, format Format) (bilingual.File, error) {
	if err := checkSize(data); err != nil {
		return bilingual.File{}, err
	}
	switch format {
	case CSV:
		return bilingual.ReadCSV(data)
	case XLSX:
		return bilingual.ReadXLSX(data)
	case XLIFF:
		return bilingual.ReadXLIFF(data)
	}
	return bilingual.File{}, unknownFormat(string(format))
}

type translationImporter struct {
	*planner
	overwrite          func(key string) bool
	edited             map[model.ItemID]model.Item
	changes, conflicts []TextChange
}

func (im *translationImporter) row(row translationRow) error {
	if row.Partial {
		im.note(model.Say("%v: %s has a segment with no translation, so it is skipped. Translate all its segments, and import the file again.", row.Place, row.Key))
	}
	var imported []model.Lang
	for _, lang := range model.Languages() {
		if row.confirms(lang) {
			im.confirm(row, lang)
		}
		if !row.touched(lang) {
			continue
		}
		if row.repeatsSource(lang) {
			im.note(model.Say("%v: the translation of %s only repeats its source, so it is skipped. If that is right, type it on the Translations screen.", row.Place, row.Key))
			continue
		}
		if skip, err := im.checkDamage(row, lang); err != nil {
			return err
		} else if skip {
			continue
		}
		change := row.change(lang)
		if row.changedHere(lang) && (im.overwrite == nil || !im.overwrite(change.Key)) {
			im.conflicts = append(im.conflicts, change)
			continue
		}
		im.editable(change.Item).Values[change.Slot.Path] = change.After
		im.changes = append(im.changes, change)
		imported = append(imported, lang)
	}
	for _, lang := range imported {
		im.markStale(row, lang)
	}
	if slices.Equal(imported, []model.Lang{model.English}) && row.Source == "" {
		im.outdatePolish(row)
	}
	return nil
}

func (r translationRow) change(lang model.Lang) TextChange {
	return TextChange{
		Key: r.text.Key, Item: r.text.Item, Slot: r.text.Slot.In(lang), Before: r.text.Value(lang),
		After: r.Text[lang],
	}
}

// editable returns the import's own copy of a draft.
func (im *translationImporter) editable(draft model.Item) model.Item {
	if _, found := im.edited[draft.ID]; !found {
		im.edited[draft.ID] = draft.Clone()
	}
	return im.edited[draft.ID]
}

// confirm does what Still correct does in the editor.
func (im *translationImporter) confirm(row translationRow, lang model.Lang) {
	change := row.change(lang)
	delete(im.editable(change.Item).Stale, change.Slot.Path)
	im.changes = append(im.changes, change)
	im.note(model.Say("%s: the %v text is unchanged, but the file marks it as finished, so it is no longer stale.", row.Key, lang.Name()))
}

// outdatePolish follows a spreadsheet's row in which only the English changed. Unless that text was
// waiting to be translated, it is a new source. Polish alone is taken for a translator's correction.
func (im *translationImporter) outdatePolish(row translationRow) {
	it, polish := im.edited[row.text.Item.ID], row.text.Slot.In(model.Polish)
	_, englishIsStale := it.Stale[row.text.Slot.Path]
	bothCurrent := row.text.Status(model.English) == model.Current && row.text.Status(model.Polish) == model.Current
	if !englishIsStale && bothCurrent {
		it.Stale[polish.Path] = row.text.Value(model.English)
	}
}

// markStale settles the marks of an imported text, as a translation of the other language.
func (im *translationImporter) markStale(row translationRow, lang model.Lang) {
	it := im.edited[row.text.Item.ID]
	slot, source := row.text.Slot.In(lang), row.text.Slot.In(lang.Other())
	delete(it.Stale, slot.Path)
	if it.Stale[source.Path] == it.Value(slot) {
		delete(it.Stale, source.Path) // The text is again what its source agreed with.
	}
	switch now := it.Value(source); {
	case now == "":
	case !row.showed(source.Lang, now):
		agreed := row.Text[source.Lang]
		if agreed == "" {
			agreed = row.text.Item.Stale[slot.Path]
		}
		it.Stale[slot.Path] = agreed
		delete(it.Stale, source.Path)
		im.note(model.Say("%s: the %v text has changed since the export, so its translation is imported as stale.", row.text.Key, source.Lang.Name()))
	case row.Progress == bilingual.Unfinished:
		it.Stale[slot.Path] = cmp.Or(row.text.Item.Stale[slot.Path], now)
		delete(it.Stale, source.Path)
		im.note(model.Say("%s: the file does not mark this translation as finished, so it is imported as stale. Check it, and press Still correct.", row.text.Key))
	}
}

func (im *translationImporter) putEdited(rows []translationRow) error {
	for _, row := range rows {
		it, pending := im.edited[row.text.Item.ID]
		if !pending {
			continue
		}
		delete(im.edited, it.ID)
		if problem, found := errors.AsType[model.Problem](im.putTidy(it.Tidy())); found {
			slot, _ := it.Slot(problem.Path)
			if i := slices.IndexFunc(rows, func(r translationRow) bool {
				return r.text.Item.ID == it.ID && r.text.Slot.FieldPath() == slot.FieldPath()
			}); i >= 0 {
				row = rows[i]
			}
			return row.Refuse(model.Say("%v: %v", problem.Field(), problem.Fix))
		}
	}
	return nil
}
