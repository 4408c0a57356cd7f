package body

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var (
	commentPattern = regexp.MustCompile(`(?s)<!--.*?(-->|$)`)
	// whole are the elements that cannot be converted in parts, whatever stands inside them.
	whole = setOf("table ul ol dl figure form svg video audio iframe object noscript select template")
	// markdownInside is the mark that kramdown wants, and what is plainly Markdown without it.
	markdownInside = regexp.MustCompile("markdown=[\"']?(1|block|span)|\\]\\(|\n *```")
	textAfterGap   = regexp.MustCompile(`\n[ \t]*\n {0,1}[^<\s]`)
	foldPattern    = regexp.MustCompile(`(?is)<details\b[^>]*>\s*(?:<summary\b[^>]*>(.*?)</summary>)?|</details>`)
)

// convertBlocks goes round again, since taking a wrapper away brings to light what it held.
func convertBlocks(text string, note source.Noter) string {
	const mostRounds = 6
	for range mostRounds {
		d := parse(theirParser, text)
		d.unclosed = map[string]int{}
		done := 0
		d.each(func(node ast.Node) {
			block, isHTML := node.(*ast.HTMLBlock)
			if isHTML && block.Lines().Len() > 0 && block.Lines().At(0).Start >= done {
				done = d.convertBlock(block, note)
			}
		})
		edited := d.edited()
		if edited == text {
			break
		}
		text = edited
	}
	return text
}

// convertBlock returns where it ended.
func (d *document) convertBlock(block *ast.HTMLBlock, note source.Noter) int {
	place, _ := linesOf(block)
	markup := string(block.Lines().Value([]byte(d.text[:place.end])))
	if block.HasClosure() {
		place.end = block.ClosureLine.Stop
		markup += d.text[block.ClosureLine.Start:place.end]
	}
	place.start = place.end - len(strings.TrimLeft(d.text[place.start:place.end], " \t"))
	markup = strings.TrimSpace(markup)
	first, isTag := readTag(markup)
	if end := d.wholeElement(place.start, first); isTag && end > place.end && block.Parent() == d.root {
		place.end = d.lineEnd(end)
		markup = d.text[place.start:place.end]
	}
	// A comment goes on past the empty line that ends its block.
	if open := strings.LastIndex(markup, "<!--"); open > 0 && !strings.Contains(markup[open:], "-->") {
		if length := strings.Index(d.text[place.end:], "-->"); length >= 0 {
			place.end = d.lineEnd(place.end + length)
			markup = commentPattern.ReplaceAllString(d.text[place.start:place.end], "")
		}
	}
	place.end = place.start + len(strings.TrimRight(d.text[place.start:place.end], "\n"))

	var converted string
	mayWrap := wrappers[first.name] || first.name == "p"
	switch {
	case strings.HasPrefix(markup, "<!--"):
		converted = strings.TrimSpace(commentPattern.ReplaceAllString(markup, ""))
	case !isTag || !first.isKnown() || d.isOnlyMentioned(first, place.start):
		converted = `\` + markup
	case first.name == "details":
		converted = foldPattern.ReplaceAllStringFunc(markup, foldMark)
	case mayWrap && markdownInside.MatchString(markup) && !strings.Contains(markup, "<pre"):
		converted = withoutWrappers(markup)
	case isAboveMarkdown(first, markup):
		line, rest, _ := strings.Cut(markup, "\n")
		converted = FromHTML(line, note) + "\n\n" + rest
	default:
		converted = FromHTML(markup, note)
	}
	margin := d.margin(place.start)
	if block.Parent() == d.root {
		place.start, margin = d.lineStart(place.start), ""
	}
	// Unlike HTML, a paragraph would join its neighbours.
	if block.PreviousSibling() != nil && !block.HasBlankPreviousLines() && converted != "" {
		converted = "\n" + converted
	}
	if next := block.NextSibling(); next != nil && !next.HasBlankPreviousLines() && converted != "" {
		converted += "\n"
	}
	d.replace(place.start, place.end, strings.ReplaceAll(converted, "\n", "\n"+margin))
	return place.end
}

// wholeElement finds the end of an element that goes on past empty lines with no Markdown in it, or returns -1.
func (d *document) wholeElement(start int, first tag) int {
	if first.closes || first.name == "details" || !known[first.name] && !wrappers[first.name] && first.name != "p" {
		return -1
	}
	length := d.elementLength(start, first.name)
	if length < 0 {
		return -1
	}
	markup := d.text[start : start+length]
	if !whole[first.name] && (textAfterGap.MatchString(markup) || markdownInside.MatchString(markup)) {
		return -1
	}
	return start + length
}

// isOnlyMentioned is true of a tag such as <script> that starts a sentence, and would take all the rest with it.
func (d *document) isOnlyMentioned(t tag, start int) bool {
	return !t.closes && known[t.name] && t.attributes == "" && t.name != "pre" && d.elementLength(start, t.name) < 0
}

// elementLength is -1 if nothing closes it.
// It stops looking for a name that has often not been closed, such as an old page's <p>.
func (d *document) elementLength(start int, name string) int {
	const mostUnclosed = 20
	if d.unclosed[name] == mostUnclosed {
		return -1
	}
	length := endOfElement(d.text[start:], name)
	if length < 0 {
		d.unclosed[name]++
	}
	return length
}

// isAboveMarkdown is true of a line such as <br> or <img …> with text right under it.
func isAboveMarkdown(first tag, markup string) bool {
	line, rest, hasMore := strings.Cut(markup, "\n")
	isVoid := first.name == "br" || first.name == "hr" || first.name == "img"
	isComplete := first.closes || isVoid || endOfElement(line, first.name) > 0
	standsAlone := strings.HasSuffix(strings.TrimSpace(line), ">") && !strings.HasPrefix(strings.TrimSpace(rest), "<")
	return hasMore && isComplete && standsAlone
}

func withoutWrappers(markup string) string {
	bare := tagPattern.ReplaceAllStringFunc(markup, func(typed string) string {
		if t, _ := readTag(typed); wrappers[t.name] || t.name == "p" {
			return "\n"
		}
		return typed
	})
	return Dedent(strings.Trim(bare, "\n"))
}

func foldMark(typed string) string {
	if strings.HasPrefix(typed, "</") {
		return "\n\n" + closeBlock + "\n\n"
	}
	return "\n\n" + openFold(Words(foldPattern.FindStringSubmatch(typed)[1])) + "\n\n"
}

// Dedent takes away the indentation that all lines share.
func Dedent(text string) string {
	lines, shared := strings.Split(text, "\n"), len(text)
	for _, line := range lines {
		if trimmed := strings.TrimLeft(line, " \t"); trimmed != "" {
			shared = min(shared, len(line)-len(trimmed))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.Join(lines, "\n")
}
