package body

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// partBytes leaves room for addresses that grow when they are rewritten.
const partBytes = model.MaxBodyBytes * 85 / 100

// Split cuts a text that is too long for one page, before a heading where it can.
func Split(text string) []string {
	var parts []string
	for len(text) > partBytes {
		cut, reopen := cutOf(text[:partBytes])
		part := text[:cut]
		if reopen != "" {
			part += "\n" + strings.TrimRight(reopen, "\n")
		}
		parts = append(parts, part)
		text = reopen + text[cut:]
	}
	return append(parts, text)
}

// cutOf also gives the fence that the rest must start with, if the cut goes through code.
func cutOf(text string) (cut int, reopen string) {
	d := parse(ourParser, text)
	var heading, block int
	for node := d.root.FirstChild(); node != nil; node = node.NextSibling() {
		if at := d.lineStart(max(0, min(node.Pos(), len(text)))); at > block && node.Kind() == ast.KindHeading {
			heading, block = at, at
		} else {
			block = max(block, at)
		}
	}
	for _, at := range []int{heading, block} {
		if at > len(text)/2 {
			return at, ""
		}
	}
	if last := d.root.LastChild(); last != nil && last.Kind() == ast.KindFencedCodeBlock {
		opening := strings.TrimLeft(text[block:], " ")
		reopen = opening[:min(len(opening)-len(strings.TrimLeft(opening, "`~")), 20)] + "\n"
	}
	return max(cutWithin(text, "\n\n", "\n", " "), len(text)/2), reopen
}

// Heading takes a text's opening heading off it. It is empty if there is none.
func Heading(text string) (heading string, level int, rest string) {
	const enough = 2000
	d := parse(ourParser, text[:min(len(text), enough)])
	first, isHeading := d.root.FirstChild().(*ast.Heading)
	if !isHeading || first.Lines().Len() == 0 {
		return "", 0, text
	}
	lines, _ := linesOf(first)
	end := d.lineEnd(lines.end - 1)
	if !strings.HasPrefix(strings.TrimSpace(text), "#") && end < len(d.text) { // It is underlined.
		end = d.lineEnd(end + 1)
	}
	words := markdown.Plain("# " + model.OneLine(text[lines.start:lines.end]))
	return words, first.Level, strings.TrimLeft(text[end:], "\n")
}

// Opening is the start of a text's first paragraph, as a description.
func Opening(text string) string {
	const enough, most = 4000, 200
	d := parse(ourParser, text[:min(len(text), enough)])
	for node := d.root.FirstChild(); node != nil; node = node.NextSibling() {
		lines, found := linesOf(node)
		if !found || node.Kind() != ast.KindParagraph ||
			strings.IndexAny(text[lines.start:lines.end], "!|:["+ownMark) == 0 {
			continue
		}
		words := markdown.Plain(text[lines.start:lines.end])
		if len(words) <= most {
			return words
		}
		return strings.TrimRight(words[:cutWithin(words[:most], ". ", " ")], " ,;:.") + "…"
	}
	return ""
}
