package model

import (
	"regexp"
	"strings"
	"unicode"
)

// identifierLabel matches what people paste in front of a number, once spaces and dots are gone.
var identifierLabel = regexp.MustCompile(`^(NUMER|NR)?(NIP|VAT|REGON|KRS|ID|UE|EU|NUMBER|NO|/)*[:#]?`)

// bare removes spaces, dashes and dots of any kind, and a pasted label.
func bare(typed string) string {
	return identifierLabel.ReplaceAllString(strings.Map(func(r rune) rune {
		if r == '.' || r == '−' || unicode.IsSpace(r) || unicode.In(r, unicode.Pd, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed), "")
}

// digits reports whether s is only digits, and not only zeros.
func digits(s string) bool {
	return strings.Trim(s, "0123456789") == "" && strings.Trim(s, "0") != ""
}

func checksum(number string, weights ...int) int {
	sum := 0
	for i, weight := range weights {
		sum += weight * int(number[i]-'0')
	}
	return sum % 11
}

// plainID undoes what a word processor does to an id.
func plainID(typed string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '−' || unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
}
