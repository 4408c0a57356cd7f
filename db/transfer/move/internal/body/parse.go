// Package body turns an old site's Markdown and HTML into ours. It edits Markdown in place, so what
// needs no change keeps its spelling, and code is never touched.
package body

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// span is a range of a text.
type span struct{ start, end int }

// tailAttribute holds the span of a link's "](address)", which the tree does not keep.
const tailAttribute = "tail"

type tailMarker struct{ parser.InlineParser }

func (m tailMarker) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	_, bracket := block.Position()
	node := m.InlineParser.Parse(parent, block, pc)
	if node != nil && (node.Kind() == ast.KindLink || node.Kind() == ast.KindImage) {
		_, next := block.Position()
		node.SetAttributeString(tailAttribute, span{bracket.Start, next.Start})
	}
	return node
}

func (m tailMarker) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	m.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}

// newParser reads no tables or emphasis, which stay as they are.
func newParser(withHTML bool) parser.Parser {
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(each util.PrioritizedValue) bool {
		return !withHTML && each.Value == parser.NewHTMLBlockParser()
	})
	inlines := []util.PrioritizedValue{
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(tailMarker{parser.NewLinkParser()}, 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
	}
	if withHTML {
		inlines = append(inlines, util.Prioritized(parser.NewRawHTMLParser(), 400))
	}
	return parser.NewParser(
		parser.WithBlockParsers(append(blocks, util.Prioritized(extension.NewFootnoteBlockParser(), 999))...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
}

var theirParser, ourParser = newParser(true), newParser(false)

// document is a text with its tree, and the edits that wait to be made to it.
type document struct {
	text  string
	root  ast.Node
	edits []edit
	// unclosed counts, by name, the elements whose end was looked for in vain.
	unclosed map[string]int
}

type edit struct {
	span
	text string
}

func parse(with parser.Parser, source string) *document {
	return &document{text: source, root: with.Parse(text.NewReader([]byte(source)))}
}

// each visits the nodes in the order of the text.
func (d *document) each(visit func(ast.Node)) {
	_ = ast.Walk(d.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The visitor has no error.
		if entering {
			visit(node)
		}
		return ast.WalkContinue, nil
	})
}

func (d *document) replace(start, end int, with string) {
	d.edits = append(d.edits, edit{span{start, end}, with})
}

// edited leaves out an edit inside what an earlier one has replaced.
func (d *document) edited() string {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, e := range d.edits {
		if e.start >= done && e.end >= e.start {
			out.WriteString(d.text[done:e.start])
			out.WriteString(e.text)
			done = e.end
		}
	}
	return out.String() + d.text[done:]
}

func (d *document) lineStart(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

func (d *document) lineEnd(at int) int {
	line, _, _ := strings.Cut(d.text[at:], "\n")
	return at + len(line)
}

// margin is what the lines after the one at a place need in front, to stay in the same list or quote.
func (d *document) margin(at int) string {
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, d.text[d.lineStart(at):at])
}

// linesOf is the range of a block's own lines. It is false if it has none.
func linesOf(node ast.Node) (span, bool) {
	if node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
		return span{}, false
	}
	return span{node.Lines().At(0).Start, node.Lines().At(node.Lines().Len() - 1).Stop}, true
}

// Code is where a text has code.
type Code struct{ fenced, indented []span }

// CodeIn finds the code of a Markdown text.
func CodeIn(markdown string) Code { return parse(ourParser, markdown).code() }

func (d *document) code() Code {
	var code Code
	d.each(func(node ast.Node) {
		lines, hasLines := linesOf(node)
		switch {
		case hasLines && node.Kind() == ast.KindFencedCodeBlock:
			code.fenced = append(code.fenced, lines)
		case hasLines && node.Kind() == ast.KindCodeBlock:
			code.indented = append(code.indented, lines)
		case node.Kind() == ast.KindText && node.Parent().Kind() == ast.KindCodeSpan:
			code.fenced = append(code.fenced, span{node.(*ast.Text).Segment.Start, node.(*ast.Text).Segment.Stop})
		}
	})
	for _, spans := range [][]span{code.fenced, code.indented} { // Footnotes are out of order.
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	}
	return code
}

// Fenced reports whether a place is between backticks, where nothing but code is meant.
func (c Code) Fenced(at int) bool { return covers(c.fenced, at) }

// Has also counts indented text, which a template's tags often are by accident.
func (c Code) Has(at int) bool { return c.Fenced(at) || covers(c.indented, at) }

func covers(spans []span, at int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].end > at })
	return i < len(spans) && spans[i].start <= at
}
