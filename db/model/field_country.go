package model

import (
	"iter"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// Country is a country's two-letter code.
const Country Type = 15

var _ = declareType(Country, typeRule{parse: inAnyField(parseCountry)})

func parseCountry(typed string) (string, Message) {
	if region, ok := country(typed); ok {
		return region.String(), Message{}
	}
	if code := countryNamed(typed); code != "" {
		return "", Say("Enter the country's two-letter code: %s.", code)
	}
	return "", Say("Enter a two-letter country code, such as PL.")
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
		region, ok := country(code)
		if ok && (Fold(english.Name(region)) == folded || Fold(polish.Name(region)) == folded) {
			return region.String()
		}
	}
	return ""
}

func twoLetterCodes() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range 26 * 26 {
			if !yield(string([]byte{'a' + byte(i/26), 'a' + byte(i%26)})) {
				return
			}
		}
	}
}
