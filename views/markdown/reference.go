package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A mirror has no links by reference, such as [text][1]. llms-full.txt joins every page into one
// document, where one page's "1" would be taken for another's.

// referenceAttribute holds the reference of a link or an image that has one.
const referenceAttribute = "reference"

// endAttribute holds where a link or an image ends in the source.
const endAttribute = "end"

func endOf(n ast.Node) int {
	end, _ := n.AttributeString(endAttribute)
	return end.(int)
}

// reference is where the label stands after a link's text, and the title in its definition.
type reference struct {
	start, end int
	title      []byte
}

// referenceMarker notes where each label stands, which the tree does not keep.
type referenceMarker struct{ parser.InlineParser }

func (m referenceMarker) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	_, bracket := block.Position()
	node := m.InlineParser.Parse(parent, block, pc)
	mark := func(label *ast.ReferenceLink, title []byte) {
		_, next := block.Position()
		node.SetAttributeString(endAttribute, next.Start)
		if label != nil {
			start := bracket.Start + 1
			end := start + labelLength(label, block.Source()[start:])
			node.SetAttributeString(referenceAttribute, reference{start, end, title})
		}
	}
	switch n := node.(type) {
	case *ast.Link:
		mark(n.Reference, n.Title)
	case *ast.Image:
		mark(n.Reference, n.Title)
	}
	return node
}

func (m referenceMarker) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	m.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}

func labelLength(label *ast.ReferenceLink, source []byte) int {
	if label.Type == ast.ReferenceLinkShortcut {
		return 0
	}
	for i := 0; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
		case ']':
			return i + 1
		}
	}
	return 0
}

// inline spells a reference out in place, if the node has one.
func (w *walker) inline(n ast.Node, address string) bool {
	attribute, _ := n.AttributeString(referenceAttribute)
	label, byReference := attribute.(reference)
	if !byReference {
		return false
	}
	w.linkBytes += len(label.title)
	w.edits = append(w.edits, edit{label.start, label.end, "(" + address + quoteTitle(label.title) + ")"})
	return true
}

var titleEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", `\&`, "|", "&#124;", "`", "&#96;", "\n", " ")

// quoteTitle writes the title that follows an address, so that it is safe in a table too.
func quoteTitle(title []byte) string {
	if len(title) == 0 {
		return ""
	}
	return ` "` + titleEscaper.Replace(unescape(title)) + `"`
}

// dropDefinition takes a definition out of the mirror. Its guard leaves one that nothing uses, since
// a definition can be all that ends a list or fills a list item.
func (w *walker) dropDefinition(n *ast.LinkReferenceDefinition) {
	lines := n.Lines()
	start := lines.At(0).Start
	end := lines.At(lines.Len() - 1).Stop
	w.edits = append(w.edits, edit{start: start, end: end})
	typed := w.source[start:end]
	indent := string(typed[:max(bytes.IndexByte(typed, '['), 0)])
	w.guards = append(w.guards, edit{start, end, indent + "[" + w.mirrorLabel("gap") + `]: # "gap"`})
}
