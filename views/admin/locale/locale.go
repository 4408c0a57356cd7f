// Package locale puts the back-office's messages into English or Polish.
//
// A message's key is its English format. pl.json has every message; en.json only those whose
// English depends on a number. A value is a format, or an object of formats by plural form
// ("one", "few", "many", "other") for the message's first number.
package locale

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/imprint-cms/imprint/db/model"
)

//go:embed *.json
var files embed.FS

// Forms are a message's formats by plural form. One that needs no number has only "other".
type Forms map[string]string

// UnmarshalJSON reads a lone format as the form "other".
func (f *Forms) UnmarshalJSON(data []byte) error {
	var only string
	if json.Unmarshal(data, &only) == nil {
		*f = Forms{"other": only}
		return nil
	}
	return json.Unmarshal(data, (*map[string]string)(f))
}

var catalogues = sync.OnceValue(func() map[model.Lang]map[string]Forms {
	all := map[model.Lang]map[string]Forms{}
	for _, lang := range model.Languages() {
		catalogue := map[string]Forms{}
		// The site's wording is labelled by its own defaults.
		for _, field := range model.KindWording.Fields() {
			if field.Label == field.Default[model.English] {
				catalogue[field.Label] = Forms{"other": field.Default[lang]}
			}
		}
		data, err := files.ReadFile(string(lang) + ".json")
		if err == nil {
			err = json.Unmarshal(data, &catalogue)
		}
		if err != nil {
			panic(fmt.Sprintf("locale: %s: %v", lang, err))
		}
		all[lang] = catalogue
	}
	return all
})

// Lookup returns a language's forms of a message, or nil.
func Lookup(lang model.Lang, format string) Forms { return catalogues()[lang][format] }

// Locale is a reader's language and the site's time zone.
type Locale struct {
	Lang model.Lang
	Zone *time.Location
}

// Say translates a message, and the messages among its arguments.
func (l Locale) Say(m model.Message) string {
	if text, typed := m.Typed(); typed { // As each of thousands of titles is.
		return text
	}
	args := slices.Clone(m.Args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case model.Message:
			args[i] = l.Say(arg)
		case model.Titles:
			args[i] = arg[l.Lang]
		}
	}
	format := m.Format
	if forms := Lookup(l.Lang, format); forms != nil {
		format = forms.pick(l.Lang, args)
	}
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}

func (f Forms) pick(lang model.Lang, args []any) string {
	for _, arg := range args {
		if n, ok := arg.(int); ok {
			form := plural.Cardinal.MatchPlural(language.Make(string(lang)), max(n, -n), 0, 0, 0, 0)
			name := map[plural.Form]string{plural.One: "one", plural.Few: "few", plural.Many: "many"}[form]
			if format, found := f[name]; found {
				return format
			}
			break
		}
	}
	return f["other"]
}

// Day writes the date of a moment, as in "25 Dec 2030" or "25 gru 2030".
func (l Locale) Day(at time.Time) string {
	at = at.In(l.Zone)
	month := at.Format("Jan")
	if l.Lang == model.Polish {
		month = strings.Fields("sty lut mar kwi maj cze lip sie wrz paź lis gru")[at.Month()-1]
	}
	return fmt.Sprintf("%d %s %d", at.Day(), month, at.Year())
}

// Clock writes the time of day of a moment.
func (l Locale) Clock(at time.Time) string { return at.In(l.Zone).Format("15:04") }

// Preferred picks the language for a browser that nobody has signed in from.
func Preferred(acceptLanguage string) model.Lang {
	tags, _, _ := language.ParseAcceptLanguage(acceptLanguage[:min(len(acceptLanguage), 200)])
	for _, tag := range tags {
		if base, _ := tag.Base(); slices.Contains(model.Languages(), model.Lang(base.String())) {
			return model.Lang(base.String())
		}
	}
	return model.English
}
