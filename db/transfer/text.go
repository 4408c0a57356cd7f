package transfer

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// Text is one piece of prose on the site, in both its languages.
type Text struct {
	// Key names it in translation files, as in "service.web-pentest.summary".
	Key  string
	Item model.Item
	// Slot is the English one.
	Slot model.Slot
}

// Value is the text in one language.
func (t Text) Value(lang model.Lang) string { return t.Item.Value(t.Slot.In(lang)) }

// Status is how one language stands against the other. It is Unused on a page that exists only in the other.
func (t Text) Status(lang model.Lang) model.Translation { return t.Item.Translation(t.Slot.In(lang)) }

// Needs reports whether a language is missing or stale.
func (t Text) Needs(lang model.Lang) bool {
	status := t.Status(lang)
	return status == model.Missing || status == model.Stale
}

// Texts lists, in the order of the site, every text that is filled in at least one language.
func Texts(drafts model.Snapshot) []Text {
	return slices.DeleteFunc(allTexts(drafts), func(t Text) bool {
		return t.Value(model.English) == "" && t.Value(model.Polish) == ""
	})
}

// allTexts includes the empty ones, which an import may fill.
func allTexts(drafts model.Snapshot) []Text {
	var texts []Text
	handles := model.UniqueHandles(drafts.All())
	for _, it := range drafts.All() {
		for slot := range it.Slots() {
			if slot.Field.IsProse() && slot.Lang == model.English {
				texts = append(texts, Text{
					Key: model.Path(string(it.Kind()), handles[it.ID], slot.FieldPath()), Item: it,
					Slot: slot,
				})
			}
		}
	}
	return texts
}
