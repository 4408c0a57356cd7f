// Package bilingual reads and writes the files that translators work in: CSV, XLSX and XLIFF 1.2.
// It knows texts only by their keys.
package bilingual

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// Unit is one text in both languages.
type Unit struct {
	Key  string
	Text model.Text

	// Status and Context are for the translator, and are not read back.
	Status  map[model.Lang]model.Translation
	Context string
	// StatusText is Standing in the translator's language. Without it, the English is written.
	StatusText string

	// Exported is what the file remembers of the text as it was exported, or nil.
	Exported Fingerprint
	// Source is a language that the file shows but cannot change.
	Source model.Lang
	// Progress is how far the translation of Source has come.
	Progress Progress
	// Partial is set if only some of its segments were translated. Text then lacks the translation.
	Partial bool
	// Place says where in the file the unit was read.
	Place model.Message
}

// File is what was read.
type File struct {
	Units []Unit
	Notes []model.Message
}

// MaxUnits is about ten times as many texts as a site of 5,000 pages has. It keeps a file of
// very short rows from filling the memory.
const MaxUnits = 200_000

func appendUnit(units []Unit, unit Unit) ([]Unit, error) {
	if len(units) == MaxUnits {
		return nil, unit.Refuse(model.Say("The file has more than %d texts, which is the limit. Split it into several files.", MaxUnits))
	}
	return append(units, unit), nil
}

// Fingerprint holds a short hash of each language's text. It tells a cell that the translator
// edited from one that the site has since left behind.
type Fingerprint map[model.Lang]string

// emptySum is the hash of an empty text.
const emptySum = "none"

// Matches reports whether a text is the one that was exported in a language.
func (f Fingerprint) Matches(lang model.Lang, text string) bool { return f[lang] == sum(text) }

// sum ignores what saving a file may change: line endings, Unicode form and outer spaces.
func sum(text string) string {
	text = (&model.Field{Type: model.Paragraph}).Tidy(text)
	if text == "" {
		return emptySum
	}
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:6])
}

func fingerprintOf(text model.Text) Fingerprint {
	f := Fingerprint{}
	for _, lang := range model.Languages() {
		f[lang] = sum(text[lang])
	}
	return f
}

// String starts with a letter, so that no spreadsheet takes it for a number.
func (f Fingerprint) String() string {
	var parts []string
	for _, lang := range model.Languages() {
		parts = append(parts, string(lang)+":"+f[lang])
	}
	return strings.Join(parts, " ")
}

var sumPattern = regexp.MustCompile(`^([0-9a-f]{12}|` + emptySum + `)$`)

// parseFingerprint returns nil for an empty one.
func parseFingerprint(written string) (f Fingerprint, valid bool) {
	parts := strings.Fields(strings.ToLower(written))
	if len(parts) != len(model.Languages()) {
		return nil, len(parts) == 0
	}
	f = Fingerprint{}
	for i, lang := range model.Languages() {
		f[lang] = strings.TrimPrefix(parts[i], string(lang)+":")
		if !sumPattern.MatchString(f[lang]) {
			return nil, false
		}
	}
	return f, true
}

// Refuse says where in the file the unit is, and what is wrong with it.
func (u Unit) Refuse(fix model.Message) error { return at(u.Place, fix) }

func at(place, fix model.Message) error { return model.Say("%v: %v", place, fix) }

// language reads a language's code, such as pl-PL, or its name. It is empty for any other text.
func language(name string) model.Lang {
	name = strings.TrimSpace(model.Fold(name))
	if match := languagePattern.FindStringSubmatch(name); match != nil {
		return model.Lang(match[1] + match[2])
	}
	return map[string]model.Lang{
		"english": model.English, "angielski": model.English, "polish": model.Polish, "polski": model.Polish,
	}[name]
}

var languagePattern = regexp.MustCompile(`^(?:(en|pl)(?:[-_][a-z]{2})?|\w+ \((en|pl)\))$`)
