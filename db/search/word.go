package search

import (
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// Words are what someone is looking for, folded.
type Words []string

// Parse reads what was typed into a search box.
func Parse(typed string) Words {
	const maxWords = 10
	words := strings.Fields(model.Fold(typed))
	return words[:min(len(words), maxWords)]
}

// In reports whether a text holds all the words.
func (words Words) In(text string) bool { return words.inFolded(model.Fold(text)) }

func (words Words) inFolded(folded string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return spelledIn(folded, word) == "" })
}

// groupedNumber matches a number with hyphens, dots or slashes in it, such as a NIP as it is usually written.
var groupedNumber = regexp.MustCompile(`^[a-z]{0,2}-?\d+([-./]\d+)+$`)

// spelledIn returns a word as a text has it, or "". Identifiers are stored without their separators.
func spelledIn(folded, word string) string {
	if strings.Contains(folded, word) {
		return word
	}
	if !strings.ContainsAny(word, "-./") || !groupedNumber.MatchString(word) {
		return ""
	}
	if bare := separators.Replace(word); strings.Contains(folded, bare) {
		return bare
	}
	return ""
}

var separators = strings.NewReplacer("-", "", ".", "", "/", "")
