package transfer

import (
	"maps"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/bilingual"
)

// translationRow is a unit of a file, tidied, beside the text that its key names.
type translationRow struct {
	bilingual.Unit
	text Text
}

// matchRows finds each unit's text. A key may be repeated only with the same cells.
func matchRows(units []bilingual.Unit, texts []Text) (rows []translationRow, unknown []string, err error) {
	byKey := make(map[string]Text, len(texts))
	for _, text := range texts {
		byKey[strings.ToLower(text.Key)] = text
	}
	for _, text := range texts {
		byKey[text.Key] = text
	}
	first := map[string]bilingual.Unit{}
	for _, unit := range units {
		text, known := byKey[unit.Key]
		if !known {
			text, known = byKey[strings.ToLower(unit.Key)]
		}
		if known {
			unit.Key = text.Key
			for lang, cell := range unit.Text {
				unit.Text[lang] = text.Slot.Field.Tidy(cell)
			}
		}
		switch earlier, repeated := first[unit.Key]; {
		case repeated && known && !maps.Equal(earlier.Text, unit.Text):
			message := model.Say("The key %s is in the file twice, with different texts (see also: %v). Keep only one.", unit.Key, earlier.Place)
			return nil, nil, unit.Refuse(message)
		case repeated:
			continue
		case known:
			rows = append(rows, translationRow{unit, text})
		default:
			unknown = append(unknown, unit.Key)
		}
		first[unit.Key] = unit
	}
	return rows, unknown, nil
}

// touched reports whether the translator wrote a text that the site does not have.
func (r translationRow) touched(lang model.Lang) bool {
	cell := r.Text[lang]
	return cell != "" && lang != r.Source && cell != r.text.Value(lang) && !r.Exported.Matches(lang, cell)
}

// changedHere reports whether the site's text is known to have changed since the export.
func (r translationRow) changedHere(lang model.Lang) bool {
	return r.Exported != nil && !r.Exported.Matches(lang, r.text.Value(lang))
}

// showed reports whether the translator worked from this source text, as far as the file tells.
func (r translationRow) showed(lang model.Lang, source string) bool {
	if cell := r.Text[lang]; cell == source || lostInEncoding(source, cell) != "" {
		return true
	}
	if r.Exported != nil {
		return r.Exported.Matches(lang, source)
	}
	return r.Text[lang] == ""
}

// repeatsSource reports whether a target is only the copy of its source that tools fill unfinished ones with.
// A name may be the same in both languages, so a finished copy does fill a missing text.
func (r translationRow) repeatsSource(lang model.Lang) bool {
	if r.Source == "" || r.Progress == bilingual.Finished && r.text.Value(lang) == "" {
		return false
	}
	cell := r.Text[lang]
	return cell == r.Text[r.Source] || cell == r.text.Value(r.Source)
}

// confirms reports whether the translator marked a stale text as finished,
// beside today's source and without changing it.
func (r translationRow) confirms(lang model.Lang) bool {
	if r.Progress != bilingual.Finished || lang == r.Source || r.text.Status(lang) != model.Stale {
		return false
	}
	tellsSource := r.Text[r.Source] != "" || r.Exported != nil
	return r.Text[lang] == r.text.Value(lang) && tellsSource && r.showed(r.Source, r.text.Value(r.Source))
}
