package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/imprint-cms/imprint/db/model"
)

// A directive's line is parsed as a node with no children, like a rule. What it wraps is put inside it
// afterwards, so that code, footnotes and definitions are read just as they are anywhere else.

var (
	kindDirective = ast.NewNodeKind("Directive")
	blockCount    = parser.NewContextKey()
)

// directive is a line that asks for a block, or the ":::" that ends one.
type directive struct {
	ast.BaseBlock
	model.Directive
	line text.Segment
	// filled is what a block that is filled from the content shows.
	filled Filled
	// level is that of the heading that it belongs to, or zero.
	level int
}

func (*directive) Kind() ast.NodeKind              { return kindDirective }
func (n *directive) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (n *directive) ends() bool { return n.Block == nil }

func (n *directive) opens() bool { return n.Block != nil && n.Block.Wraps }

type blockCounts struct{ all, open int }

type directiveParser struct{}

func (directiveParser) Trigger() []byte                             { return []byte{':'} }
func (directiveParser) CanInterruptParagraph() bool                 { return true }
func (directiveParser) CanAcceptIndentedLine() bool                 { return false }
func (directiveParser) Close(ast.Node, text.Reader, parser.Context) {}

func (directiveParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func closesBlock(line []byte) bool {
	typed := bytes.TrimSpace(line)
	return len(typed) > 2 && len(bytes.Trim(typed, ":")) == 0
}

func (directiveParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	counts := pc.ComputeIfAbsent(blockCount, func() any { return &blockCounts{} }).(*blockCounts)
	atTop := parent.Kind() == ast.KindDocument
	node := &directive{line: segment}
	if read, found := model.ReadDirective(string(line)); found {
		node.Directive = read
		counts.all++
		if counts.all > model.MaxBlocks {
			panic(refusal{Message: model.Say("This text has too many blocks: the limit is %d. Split it over several pages.", model.MaxBlocks)})
		}
		if !atTop {
			node.Fix = model.Say("A block cannot stand in a list, a quote or a footnote. Start its line with the colons.")
		} else if node.opens() {
			counts.open++
		}
	} else if atTop && counts.open > 0 && closesBlock(line) {
		counts.open--
	} else {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}
