package model

import (
	"iter"
	"regexp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

func twoLetterCodes() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range 26 * 26 {
			if !yield(string([]byte{'a' + byte(i/26), 'a' + byte(i%26)})) {
				return
			}
		}
	}
}

func country(code string) (language.Region, bool) {
	region, err := language.ParseRegion(code)
	return region, err == nil && len(code) == 2 && region.IsCountry() && region.Canonicalize() == region
}

// countryNamed finds the code for a country's English or Polish name, or for an outdated code.
func countryNamed(name string) string {
	if region, err := language.ParseRegion(name); err == nil && region.Canonicalize().IsCountry() {
		return region.Canonicalize().String()
	}
	english, polish, folded := display.English.Regions(), display.Polish.Regions(), Fold(name)
	for code := range twoLetterCodes() {
		if region, ok := country(code); ok && (Fold(english.Name(region)) == folded || Fold(polish.Name(region)) == folded) {
			return region.String()
		}
	}
	return ""
}

func parseCountry(typed string) (string, Message) {
	if region, ok := country(typed); ok {
		return region.String(), Message{}
	}
	if code := countryNamed(typed); code != "" {
		return "", Say("Enter the country's two-letter code: %s.", code)
	}
	return "", Say("Enter a two-letter country code, such as PL.")
}

var regionPattern = regexp.MustCompile(`^(EU|[A-Z]{3,5}|[0-9]{3}|[A-Z]{2}-[A-Z0-9]{1,3})$`)

// parseRegion takes a country, or a wider or narrower code such as EU, EMEA, 150 or PL-10.
func parseRegion(typed string) (string, Message) {
	if _, ok := country(typed); ok || countryNamed(typed) != "" {
		return parseCountry(typed)
	}
	if code := strings.ToUpper(typed); regionPattern.MatchString(code) {
		return code, Message{}
	}
	return "", Say("Enter a country or region code, such as PL or EU.")
}

func parseLanguage(typed string) (string, Message) {
	if base, err := language.ParseBase(typed); err == nil && len(typed) == 2 {
		return base.String(), Message{}
	}
	for code := range twoLetterCodes() {
		if name := LanguageName(code, English); name != code && (Fold(name) == Fold(typed) || Fold(LanguageName(code, Polish)) == Fold(typed)) {
			return "", Say("Enter the language's two-letter code: %s.", code)
		}
	}
	return "", Say("Enter a two-letter language code, such as pl or en.")
}

// LanguageName names the language with an ISO 639-1 code, or returns the code if it is unknown.
func LanguageName(code string, in Lang) string {
	names := display.English.Languages()
	if in == Polish {
		names = display.Polish.Languages()
	}
	if base, err := language.ParseBase(code); err == nil && names.Name(base) != "" {
		return names.Name(base)
	}
	return code
}
