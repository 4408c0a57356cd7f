package transfer

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/imprint-cms/imprint/db/model"
)

const polishLetters = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ"

// spreadsheetError matches what English and Polish spreadsheets show for a formula that failed.
var spreadsheetError = regexp.MustCompile(`^(#(NAME|NAZWA)\?|#(VALUE|ARG|REF|ADR|ERROR|NUM|LICZBA|DIV/0|DZIEL/0)!|#N/[AD]!?|(Err|Błąd):5\d\d)$`)

// checkDamage tells a cell that a spreadsheet changed from one that the translator did.
func (im *translationImporter) checkDamage(row translationRow, lang model.Lang) (skip bool, err error) {
	cell := row.Text[lang]
	if spreadsheetError.MatchString(cell) {
		return false, row.Refuse(model.Say("The spreadsheet took this text for a formula, and saved %s instead. Type it again with an apostrophe in front.", cell))
	}
	if garbled := garbledIn(cell, row.text); garbled != "" {
		im.note(model.Say("%v: %s (%v) has garbled characters, such as “%s”, so it is skipped. The file was opened in the wrong encoding. Retype them, or translate in an XLSX file.", row.Place, row.Key, lang.Name(), garbled))
		return true, nil
	}
	lost := lostInEncoding(row.text.Value(lang), cell)
	if strings.ContainsAny(lost, polishLetters) {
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
			rest, kept = strings.CutPrefix(cell, "?")
			if !kept || r < utf8.RuneSelf {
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

// garbledForms lists how Polish letters and typographic signs look when their UTF-8 is read in a one-byte encoding.
var garbledForms = sync.OnceValue(func() []string {
	var forms []string
	for _, encoding := range []*charmap.Charmap{charmap.Windows1250, charmap.Windows1252, charmap.ISO8859_2} {
		for _, sign := range polishLetters + "„“”‘’–—…€é\u00a0" {
			form, _ := encoding.NewDecoder().String(string(sign)) // A charmap replaces what it lacks.
			forms = append(forms, form)
		}
	}
	return append(forms, string(utf8.RuneError))
})

// garbledIn returns a garbled character of a cell, unless the site's text has it too, as one about encodings would.
func garbledIn(cell string, text Text) string {
	own := text.Value(model.English) + text.Value(model.Polish)
	for _, form := range garbledForms() {
		if strings.Contains(cell, form) && !strings.Contains(own, form) {
			return form
		}
	}
	return ""
}
