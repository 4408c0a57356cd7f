package transfer

import (
	"maps"
	"regexp"
	"strings"
	"unicode/utf8"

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
			return nil, nil, unit.Refuse(model.Say("The key %s is in the file twice, with different texts (see also: %v). Keep only one.", unit.Key, earlier.Place))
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

// spreadsheetError matches what English and Polish spreadsheets show for a formula that failed.
var spreadsheetError = regexp.MustCompile(`^(#(NAME|NAZWA)\?|#(VALUE|ARG|REF|ADR|ERROR|NUM|LICZBA|DIV/0|DZIEL/0)!|#N/[AD]!?|(Err|Błąd):5\d\d)$`)

// checkDamage tells a cell that a spreadsheet changed from one that the translator did.
func (im *translationImporter) checkDamage(row translationRow, lang model.Lang) (skip bool, err error) {
	cell := row.Text[lang]
	if spreadsheetError.MatchString(cell) {
		return false, row.Refuse(model.Say("The spreadsheet took this text for a formula, and saved %s instead. Type it again with an apostrophe in front.", cell))
	}
	lost := lostInEncoding(row.text.Value(lang), cell)
	if strings.ContainsAny(lost, "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ") {
		return false, row.Refuse(model.Say("Polish letters were turned into question marks when the file was saved. Save it as XLSX, or as CSV in UTF-8."))
	}
	if lost != "" {
		im.note(model.Say("%s differs only in characters that the file's encoding lacks (%s), so it stays as it is.", row.Key, lost))
	}
	return lost != "", nil
}

// lostInEncoding returns the characters of text that cell has question marks for, if that is
// all that differs.
func lostInEncoding(text, cell string) string {
	var lost strings.Builder
	for _, r := range text {
		rest, kept := strings.CutPrefix(cell, string(r))
		if !kept {
			if rest, kept = strings.CutPrefix(cell, "?"); !kept || r < utf8.RuneSelf {
				return ""
			}
			if r > 0xffff {
				rest = strings.TrimPrefix(rest, "?") // Excel writes one for each half of an emoji.
			}
			lost.WriteRune(r)
		}
		cell = rest
	}
	if cell != "" {
		return ""
	}
	return lost.String()
}
