package textdiff

import (
	"strings"
	"unicode"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Span is a run of words that a change kept, removed or added.
type Span struct {
	Text           string
	Removed, Added bool
}

// Words compares two texts word by word.
func Words(before, after string) []Span {
	var spans []Span
	for _, part := range diffPieces(wordsOf(before), wordsOf(after)) {
		spans = append(spans, Span{
			Text:    strings.Join(part.pieces, ""),
			Removed: part.operation == diffmatchpatch.DiffDelete,
			Added:   part.operation == diffmatchpatch.DiffInsert,
		})
	}
	return joinChanges(spans)
}

func wordsOf(text string) []string {
	var words []string
	for text != "" {
		word := firstWord(text)
		words = append(words, word)
		text = text[len(word):]
	}
	return words
}

// joinChanges shows a rewritten passage as its old text and then its new one. Left apart, the
// spaces that the two happen to share would shuffle their words together.
func joinChanges(spans []Span) []Span {
	var joined []Span
	var removed, added strings.Builder
	flush := func() {
		if removed.Len() > 0 {
			joined = append(joined, Span{Text: removed.String(), Removed: true})
		}
		if added.Len() > 0 {
			joined = append(joined, Span{Text: added.String(), Added: true})
		}
		removed.Reset()
		added.Reset()
	}
	for i, span := range spans {
		between := i > 0 && i < len(spans)-1 && !strings.ContainsFunc(span.Text, func(r rune) bool {
			return inWord(r) || r == '\n'
		})
		if !span.Added && !span.Removed && !between {
			flush()
			joined = append(joined, span)
			continue
		}
		if !span.Added {
			removed.WriteString(span.Text)
		}
		if !span.Removed {
			added.WriteString(span.Text)
		}
	}
	flush()
	return joined
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// firstWord returns the leading run of letters and digits, or else the first character.
func firstWord(text string) string {
	var first rune
	for i, r := range text {
		if i == 0 {
			first = r
		} else if !inWord(first) || !inWord(r) {
			return text[:i]
		}
	}
	return text
}
