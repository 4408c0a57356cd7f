package model

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold removes case and diacritics, so that "Łódź" and "lodz" compare equal.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		// The letters with a stroke have no decomposed form.
		r = unicode.ToLower(r)
		switch {
		case r < unicode.MaxASCII:
			return r
		case r == 'ł':
			return 'l'
		case r == 'ø':
			return 'o'
		case r == 'đ':
			return 'd'
		case unicode.Is(unicode.Mn, r):
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// Slugify makes lower-case ASCII words joined by hyphens. It is empty if the text has none.
func Slugify(text string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(Fold(text), "ß", "ss"), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	slug := strings.Join(words, "-")
	return strings.TrimSuffix(slug[:min(len(slug), MaxSlugLength)], "-")
}
