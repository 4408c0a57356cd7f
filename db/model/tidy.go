package model

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var entryIDPattern = regexp.MustCompile(`^[a-z0-9]{1,20}$`)

// Tidy returns the item as it is stored: text cleaned, identifiers in their bare form, and
// empty, default and unknown values dropped. A value that cannot be understood stays as typed.
func (it Item) Tidy() Item {
	tidy := NewItem(it.ID)
	for list := range it.Lists() {
		var entries []string
		seen := map[string]bool{}
		for _, entry := range it.Entries(list.Key) {
			if !seen[entry] && entryIDPattern.MatchString(entry) {
				entries = append(entries, entry)
				seen[entry] = true
			}
		}
		if len(entries) > 0 {
			tidy.SetEntries(list.Key, entries)
		}
	}
	for slot := range tidy.Slots() {
		if value := slot.Field.Tidy(it.Values[slot.Path]); value != "" && value != slot.Field.Default[slot.Lang] {
			tidy.Values[slot.Path] = value
		}
		if source, stale := it.Stale[slot.Path]; stale && tidy.Value(slot) != "" {
			tidy.Stale[slot.Path] = source
		}
	}
	if acrossFields := it.Kind().declaration().tidy; acrossFields != nil {
		acrossFields(tidy)
	}
	return tidy
}

// clean gives text one line ending and one Unicode form, and drops the control characters
// that XML and spreadsheets cannot hold.
func clean(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r' || r == '\v' || r == '\f' || r == '\u0085' || r == '\u2028' || r == '\u2029':
			return '\n'
		case unicode.IsControl(r) || r == '\ufeff' || r == '\ufffe' || r == '\uffff':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	return norm.NFC.String(text)
}

// OneLine collapses all white space, for outputs where a line break would end the text.
func OneLine(text string) string {
	afterSpace := true
	for _, r := range text {
		space := r <= ' ' || r >= utf8.RuneSelf && unicode.IsSpace(r)
		if space && (afterSpace || r != ' ') {
			return strings.Join(strings.Fields(text), " ")
		}
		afterSpace = space
	}
	return strings.TrimSuffix(text, " ")
}
