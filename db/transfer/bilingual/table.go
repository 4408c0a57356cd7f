package bilingual

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// The columns of a spreadsheet, apart from the one for each language.
const (
	keyColumn         = "key"
	statusColumn      = "status"
	contextColumn     = "context"
	fingerprintColumn = "fingerprint"
)

// A header is looked for this far down. maxCells is far more than the largest site has, and
// keeps a file of separators or far-off cells from filling the memory.
const (
	maxTitleRows = 100
	maxCells     = 10_000_000
)

func tooManyCells() error {
	return model.Say("The file has more than %d cells, which is the limit. Delete the rows and columns that are not needed.", maxCells)
}

func noHeader() error {
	return model.Say("The file has no header row. It needs a column named key, and one named en or pl.")
}

// table lays units out as rows under a header.
func table(units []Unit) [][]string {
	header := []string{keyColumn}
	for _, lang := range model.Languages() {
		header = append(header, string(lang))
	}
	rows := [][]string{append(header, statusColumn, contextColumn, fingerprintColumn)}
	for _, unit := range units {
		for _, part := range split(unit) {
			cells := []string{part.Key}
			for _, lang := range model.Languages() {
				cells = append(cells, part.Text[lang])
			}
			status := cmp.Or(unit.StatusText, unit.Standing().Error())
			rows = append(rows, append(cells, status, unit.Context, part.Exported.String()))
		}
	}
	return rows
}

// Standing reads "current", or names the language that needs work, as in "stale pl".
func (u Unit) Standing() model.Message {
	for _, lang := range model.Languages() {
		switch u.Status[lang] {
		case model.Missing:
			return model.Say("missing %s", string(lang))
		case model.Stale:
			return model.Say("stale %s", string(lang))
		case model.Unused:
			return model.Say("only %s", string(lang.Other()))
		}
	}
	return model.Say("current")
}

func blank(cell string) bool { return strings.TrimSpace(cell) == "" }

// header is the names of a table's columns, with "" for those that are not read.
type header []string

// readHeader returns nil for a row that is not one.
func readHeader(cells []string) header {
	names := make(header, len(cells))
	hasLanguage := false
	for i, cell := range cells {
		switch name := strings.ToLower(new(model.Field).Tidy(cell)); {
		case name == keyColumn || name == "klucz":
			names[i] = keyColumn
		case name == fingerprintColumn:
			names[i] = name
		case language(name) != "":
			names[i], hasLanguage = string(language(name)), true
		}
	}
	if !hasLanguage || !slices.Contains(names, keyColumn) {
		return nil
	}
	return names
}

func (h header) check(place model.Message) error {
	first := map[string]int{}
	for i, name := range h {
		if first[name] != 0 && name != "" {
			return at(place, model.Say("Columns %d and %d are both named %s. Rename or delete the one that should not be imported.", first[name], i+1, name))
		}
		first[name] = i + 1
	}
	return nil
}

// tableReader turns a sheet's rows into units, one for each row below the header.
type tableReader struct {
	header header
	units  []Unit
}

func (r *tableReader) row(place model.Message, cells []string) error {
	if r.header == nil {
		r.header = readHeader(cells)
		return r.header.check(place)
	}
	named := map[string]string{}
	for i, cell := range cells[:min(len(cells), len(r.header))] {
		named[r.header[i]] = cell
	}
	unit := Unit{Key: new(model.Field).Tidy(named[keyColumn]), Text: model.Text{}, Place: place}
	hasText := false
	for _, lang := range model.Languages() {
		unit.Text[lang] = named[string(lang)]
		hasText = hasText || !blank(unit.Text[lang])
	}
	switch {
	case unit.Key == "" && hasText:
		return unit.Refuse(model.Say("This row has a text but no key. Put its key back, or delete the row."))
	case unit.Key == "", !strings.Contains(unit.Key, ".") && readHeader(cells) != nil:
		return nil // An empty row, or the header again.
	}
	var valid bool
	unit.Exported, valid = parseFingerprint(named[fingerprintColumn])
	if !valid {
		return unit.Refuse(model.Say("The fingerprint cell is damaged, so this row's cells may have moved. Copy it from the exported file, or empty it."))
	}
	var err error
	r.units, err = appendUnit(r.units, unit)
	return err
}
