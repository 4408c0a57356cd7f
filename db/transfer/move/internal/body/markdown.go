package body

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// FromMarkdown converts Markdown that may hold HTML, and the attribute lists of kramdown and Hugo.
func FromMarkdown(text string, note source.Noter) string {
	text = respell(text)
	text = convertBlocks(text, note)
	text = convertInline(text, note)
	return Relink(text, func(link Link) Target { return Target{Address: link.Address, Shown: link.IsImage} })
}

// spellings are those that other parsers take and ours does not, with ours.
var spellings = []struct {
	pattern *regexp.Regexp
	ours    string
}{
	{regexp.MustCompile(`(?s)\{::comment\}.*?(\{:/(comment)?\}|$)`), ""},
	{regexp.MustCompile(`(?m)^ *([-*+]|1\.) .*\n *\{: *toc *\} *$`), ""},
	{regexp.MustCompile(`(?m)^(#{1,6} .*?)[ \t]*\n? *\{(?::[^}\n]*?|[ \t]*|\.[^}\n]*?)#([A-Za-z0-9][\w.-]{0,99})[^}\n]*\} *$`), "$1 {#$2}"},
	{regexp.MustCompile(`(?m)^(#{1,6} .*?) *<a (?:name|id)="([A-Za-z0-9][\w.-]{0,99})" */?>(?:</a>)? *(.*?) *$`), "$1 $3 {#$2}"},
	{regexp.MustCompile(`(?m)^[ >]*\{(?::[:/]?[^}\n]*|\.[\w-]+[^}\n]*|(?:class|style)=[^}\n]*)\} *$\n?`), ""},
	{regexp.MustCompile(`([)\]*_\x60>])(?:\{:[^}\n]*\})+`), "$1"},
	{regexp.MustCompile(`(?m)^(#{1,6} .*?) +\{:? *\.[\w .-]+\} *$`), "$1"},
	{regexp.MustCompile(`(?m)^(#{2,6})(\pL)`), "$1 $2"},
	{regexp.MustCompile(`\]\(([^()<>"\s]+(?: [^()<>"\s]+)+\.\w{2,4})\)`), "](<$1>)"},
	{regexp.MustCompile(`(\]\([^()\s]+) =\d*x\d*\)`), "$1)"},
}

func respell(text string) string {
	for _, spelling := range spellings {
		matches := spelling.pattern.FindAllStringSubmatchIndex(text, -1)
		if len(matches) == 0 {
			continue
		}
		d := parse(ourParser, text)
		code := d.code()
		for _, match := range matches {
			if !code.Has(match[0]) && !code.Has(match[1]-1) {
				d.replace(match[0], match[1], string(spelling.pattern.ExpandString(nil, spelling.ours, text, match)))
			}
		}
		text = d.edited()
	}
	return headTables(text)
}

var rulePattern = regexp.MustCompile(`(?m)^[ |:]*-[-| :]*$`)

// headTables makes the first row of a table its header, which kramdown can do without.
func headTables(text string) string {
	if !strings.Contains(text, "\n|") {
		return text
	}
	d := parse(theirParser, text)
	for node := d.root.FirstChild(); node != nil; node = node.NextSibling() {
		lines, found := linesOf(node)
		if !found || node.Kind() != ast.KindParagraph {
			continue
		}
		table := strings.TrimSpace(text[lines.start:lines.end])
		first, _, hasMore := strings.Cut(table, "\n")
		allRows := strings.HasPrefix(table, "|") && strings.Count(table, "\n|") == strings.Count(table, "\n")
		if hasMore && allRows && !rulePattern.MatchString(table) {
			columns := strings.Count(strings.Trim(strings.ReplaceAll(first, `\|`, ""), "| "), "|") + 1
			d.replace(lines.start+len(first), lines.start+len(first), "\n"+strings.Repeat("|---", columns)+"|")
		}
	}
	return d.edited()
}
