package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var kindTaskBox = ast.NewNodeKind("TaskBox")

// taskBox is the [ ] or [x] that opens a list item.
type taskBox struct {
	ast.BaseInline
	done bool
}

func (*taskBox) Kind() ast.NodeKind              { return kindTaskBox }
func (n *taskBox) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// goldmark's own parser asks for no space after the box, so it would break the link [x](…).
var taskPattern = regexp.MustCompile(`^\[[ xX]\][ \t]+\S`)

type taskParser struct{}

func (taskParser) Trigger() []byte { return []byte{'['} }

func (taskParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if !atStartOf(ast.KindListItem, parent) || !taskPattern.Match(line) {
		return nil
	}
	block.Advance(len("[x]"))
	return &taskBox{done: line[1] != ' '}
}

// atStartOf reports whether nothing has been read yet of a paragraph that opens a block of that kind.
func atStartOf(kind ast.NodeKind, paragraph ast.Node) bool {
	first := paragraph.PreviousSibling() == nil && !paragraph.HasChildren()
	return first && isParagraph(paragraph) && paragraph.Parent().Kind() == kind
}

// isParagraph counts the text of a list item without gaps as one too.
func isParagraph(node ast.Node) bool {
	return node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock
}

func (w *walker) task(n *taskBox) {
	item := n.Parent().Parent()
	item.SetAttributeString("class", []byte("task"))
	if n.done {
		w.show(n, htmlf(`<input type="checkbox" aria-label="%s" disabled checked>`, w.page.Words.Done))
	} else {
		w.show(n, htmlf(`<input type="checkbox" aria-label="%s" disabled>`, w.page.Words.NotDone))
	}
}
