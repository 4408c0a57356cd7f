package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark's own footnotes keep no places in the source, which the mirror needs, and compare every
// use with every definition.

var (
	kindFootnote    = ast.NewNodeKind("Footnote")
	kindFootnoteUse = ast.NewNodeKind("FootnoteUse")

	footnotePattern = regexp.MustCompile(`^\[\^([\pL\pN][\pL\pN_.-]{0,99})\]`)
	footnoteLabels  = parser.NewContextKey()
)

// footnote is a definition: "[^label]: text".
type footnote struct {
	ast.BaseBlock
	label string
	// typed is where "[^label]" stands.
	typed text.Segment
	// end is where the first line after the footnote starts.
	end          int
	number, uses int
}

func (*footnote) Kind() ast.NodeKind              { return kindFootnote }
func (n *footnote) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// footnoteUse is "[^label]" in the text.
type footnoteUse struct {
	ast.BaseInline
	label string
	typed text.Segment
}

func (*footnoteUse) Kind() ast.NodeKind              { return kindFootnoteUse }
func (n *footnoteUse) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// readLabel returns the label that a line starts with, and its length with the brackets.
func readLabel(line []byte) (string, int) {
	if !bytes.HasPrefix(line, []byte("[^")) {
		return "", 0
	}
	match := footnotePattern.FindSubmatch(line)
	if match == nil {
		return "", 0
	}
	return strings.ToLower(string(match[1])), len(match[0])
}

func definedLabels(pc parser.Context) map[string]bool {
	return pc.ComputeIfAbsent(footnoteLabels, func() any { return map[string]bool{} }).(map[string]bool)
}

type footnoteParser struct{}

func (footnoteParser) Trigger() []byte             { return []byte{'['} }
func (footnoteParser) CanInterruptParagraph() bool { return true }
func (footnoteParser) CanAcceptIndentedLine() bool { return false }

func (footnoteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	indent := pc.BlockOffset()
	if parent.Kind() != ast.KindDocument || indent < 0 {
		return nil, parser.NoChildren
	}
	label, length := readLabel(line[indent:])
	rest, isDefinition := bytes.CutPrefix(line[indent+length:], []byte(":"))
	if label == "" || !isDefinition {
		return nil, parser.NoChildren
	}
	definedLabels(pc)[label] = true
	reader.Advance(len(line) - len(bytes.TrimLeft(rest, " \t")))
	start := segment.Start + indent
	typed := text.NewSegment(start, start+length)
	return &footnote{label: label, typed: typed}, parser.HasChildren
}

func (footnoteParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	if util.IsBlank(line) {
		return parser.Continue | parser.HasChildren
	}
	indent, padding := util.IndentPosition(line, reader.LineOffset(), 4)
	if indent < 0 {
		node.(*footnote).end = segment.Start
		return parser.Close
	}
	reader.AdvanceAndSetPadding(indent, padding)
	return parser.Continue | parser.HasChildren
}

func (footnoteParser) Close(node ast.Node, reader text.Reader, _ parser.Context) {
	note := node.(*footnote)
	// A line that is not indented ends the footnote only if it starts another block.
	if note.NextSibling() == nil {
		note.end = len(reader.Source())
	}
}

type footnoteUseParser struct{}

func (footnoteUseParser) Trigger() []byte { return []byte{'[', '!'} }

func (footnoteUseParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	line, exclaims := bytes.CutPrefix(line, []byte("!"))
	label, length := readLabel(line)
	if label == "" || !definedLabels(pc)[label] {
		return nil
	}
	if exclaims { // It ends a sentence, and starts no image.
		block.Advance(1)
		return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
	}
	block.Advance(length)
	return &footnoteUse{label: label, typed: segment.WithStop(segment.Start + length)}
}
