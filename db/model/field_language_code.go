package model

import (
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// LanguageCode is a language's two-letter code.
const LanguageCode Type = 17

var _ = declareType(LanguageCode, typeRule{parse: inAnyField(parseLanguage)})

func parseLanguage(typed string) (string, Message) {
	if base, err := language.ParseBase(typed); err == nil && len(typed) == 2 {
		return base.String(), Message{}
	}
	for code := range twoLetterCodes() {
		name := LanguageName(code, English)
		if name != code && (Fold(name) == Fold(typed) || Fold(LanguageName(code, Polish)) == Fold(typed)) {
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
