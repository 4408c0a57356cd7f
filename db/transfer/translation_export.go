package transfer

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/bilingual"
)

// Format is a kind of translation file, by its usual extension.
type Format string

// The formats of translation file.
const (
	CSV   Format = "csv"
	XLSX  Format = "xlsx"
	XLIFF Format = "xlf"
)

// FormatOf tells a translation file's format from its name.
func FormatOf(filename string) (Format, error) {
	switch strings.ToLower(path.Ext(filename)) {
	case ".csv", ".tsv", ".txt":
		return CSV, nil
	case ".xlsx":
		return XLSX, nil
	case ".xlf", ".xliff":
		return XLIFF, nil
	}
	return "", unknownFormat(filename)
}

func unknownFormat(name string) error {
	return model.Say("%q is not a translation file. Use a file whose name ends in .xlsx, .csv or .xlf.", name)
}

// MediaType is the Content-Type of a download in the format.
func (f Format) MediaType() string {
	switch f {
	case XLSX:
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	case XLIFF:
		return "application/x-xliff+xml"
	}
	return "text/csv; charset=utf-8"
}

// ExportOptions choose what a translation file holds.
type ExportOptions struct {
	// OnlyNeeded leaves out the texts that are neither missing nor stale.
	OnlyNeeded bool
	// Target is the language that an XLIFF file translates into: Polish unless set.
	// A spreadsheet serves both directions at once.
	Target model.Lang
	// Speaker words each text's status and context. Without one they are in English.
	Speaker Speaker
}

// Speaker puts messages into a language.
type Speaker interface{ Say(model.Message) string }

func (o ExportOptions) say(message model.Message) string {
	if o.Speaker == nil {
		return message.Error()
	}
	return o.Speaker.Say(message)
}

// ExportTranslations writes the site's texts as a file for a translator.
func ExportTranslations(w io.Writer, drafts model.Snapshot, format Format, options ExportOptions) error {
	target := cmp.Or(options.Target, model.Polish)
	if !slices.Contains(model.Languages(), target) {
		return model.Say("The site has no language %q. Choose en or pl.", string(target))
	}
	var units []bilingual.Unit
	for _, text := range Texts(drafts) {
		if !options.OnlyNeeded || text.Needs(target) || format != XLIFF && text.Needs(target.Other()) {
			units = append(units, text.unit(options))
		}
	}
	switch format {
	case CSV:
		return bilingual.WriteCSV(w, units)
	case XLSX:
		return bilingual.WriteXLSX(w, units)
	case XLIFF:
		return bilingual.WriteXLIFF(w, units, target)
	}
	return unknownFormat(string(format))
}

func (t Text) unit(options ExportOptions) bilingual.Unit {
	unit := bilingual.Unit{
		Key: t.Key, Text: model.Text{}, Status: map[model.Lang]model.Translation{},
		Context: options.say(t.context()),
	}
	for _, lang := range model.Languages() {
		unit.Text[lang] = t.Value(lang)
		unit.Status[lang] = t.Status(lang)
	}
	unit.StatusText = options.say(unit.Standing())
	return unit
}

// context tells the translator where a text appears, and what a short one said before it changed.
func (t Text) context() model.Message {
	const longestQuoted = 1000
	place := model.Say("%v: %v", t.Item.Called(), t.Slot.FieldLabel())
	if t.Slot.Field.Type == model.Markdown {
		place = model.Sentences(place, model.Verbatim("(Markdown)"))
	}
	lines := []model.Message{place}
	for _, lang := range model.Languages() {
		if was := t.Item.Stale[t.Slot.In(lang).Path]; was != "" && len(was) <= longestQuoted {
			lines = append(lines, model.Say("The %v text was: %s", lang.Other().Name(), was))
		}
	}
	return model.Joined("\n", lines...)
}
