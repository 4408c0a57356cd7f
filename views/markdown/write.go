package markdown

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint-cms/imprint/db/model"
)

var (
	entityPattern     = regexp.MustCompile(`^&#?[A-Za-z0-9]+;`)
	listMarkerPattern = regexp.MustCompile(`^([-+>#=]|::|[0-9]{1,9}[.)]( |$))`)
)

// Escape makes plain text safe on one line of Markdown. It escapes only what could be read as
// markup, since agents also read the result as it stands.
func Escape(text string) string {
	text = model.OneLine(text)
	marker := listMarkerEnd(text)
	if marker < 0 && !strings.ContainsAny(text, "\\`*[]<|~_&#") && utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		special := i == marker
		switch r {
		case '\\', '`', '*', '[', ']', '<', '|', '~':
			special = true
		case '_':
			before, _ := utf8.DecodeLastRuneInString(text[:i])
			after, _ := utf8.DecodeRuneInString(text[i+1:])
			special = !inWord(before) || !inWord(after)
		case '&':
			special = entityPattern.MatchString(text[i:])
		case '#': // A run of them after a space would close a heading.
			special = special || text[i-1] == ' ' && strings.Trim(text[i:], "#") == ""
		}
		if special {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// listMarkerEnd is the place of the character that would make a text's start a block's, or -1.
func listMarkerEnd(text string) int {
	if text == "" || text[0] > '>' { // Letters are the usual case, and the pattern is slow.
		return -1
	}
	return len(strings.TrimSuffix(listMarkerPattern.FindString(text), " ")) - 1
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// LinkTo writes a link with plain text.
func LinkTo(text, address string) string {
	return "[" + Escape(text) + "](" + model.EscapeURL(address) + ")"
}

// EscapeAll escapes each text.
func EscapeAll(texts []string) []string {
	escaped := make([]string, len(texts))
	for i, text := range texts {
		escaped[i] = Escape(text)
	}
	return escaped
}

// Writer builds a document from blocks. Its arguments are Markdown, so Escape what staff typed.
type Writer struct{ strings.Builder }

// Block adds a paragraph, a heading or any other block, unless it is empty.
func (w *Writer) Block(markdown string) {
	if markdown == "" {
		return
	}
	if w.Len() > 0 {
		w.WriteByte('\n')
	}
	w.WriteString(markdown)
	if !strings.HasSuffix(markdown, "\n") {
		w.WriteByte('\n')
	}
}

// Blockf is Block with a format.
func (w *Writer) Blockf(format string, args ...any) { w.Block(fmt.Sprintf(format, args...)) }

// List adds a list under a heading or label, unless it has no entries.
func (w *Writer) List(heading string, entries []string) {
	if len(entries) > 0 {
		w.Block(heading)
		w.Block("- " + strings.Join(entries, "\n- "))
	}
}

// Table adds a table whose first row is its header.
func (w *Writer) Table(rows [][]string) {
	var table strings.Builder
	for i, row := range rows {
		table.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			table.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	w.Block(table.String())
}
