package markdown

import (
	"fmt"
	"html"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

var kindMarkup = ast.NewNodeKind("Markup")

// markup is finished HTML around its children. The walker writes it, because it knows the page,
// while one renderer serves all pages.
type markup struct {
	ast.BaseBlock
	before, after string
}

func (*markup) Kind() ast.NodeKind              { return kindMarkup }
func (n *markup) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func renderMarkup(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	n := node.(*markup)
	if entering {
		_, _ = w.WriteString(n.before)
	} else {
		_, _ = w.WriteString(n.after)
	}
	return ast.WalkContinue, w.Flush()
}

// htmlf fills a format with texts, escaping each.
func htmlf(format string, texts ...string) string {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = html.EscapeString(text)
	}
	return fmt.Sprintf(format, escaped...)
}

// swap is a replacement that waits for the end of the walk, which would otherwise lose its place.
type swap struct {
	node         ast.Node
	with         *markup
	keepChildren bool
}

// show puts HTML in the place of a node and its children.
func (w *walker) show(node ast.Node, html string) {
	w.markupBytes += len(html)
	w.swaps = append(w.swaps, swap{node: node, with: &markup{before: html}})
}

// wrap gives a node's children other tags than the node's own.
func (w *walker) wrap(node ast.Node, before, after string) {
	w.markupBytes += len(before) + len(after)
	w.swaps = append(w.swaps, swap{node: node, with: &markup{before: before, after: after}, keepChildren: true})
}

func (w *walker) placeMarkup() {
	for _, s := range w.swaps {
		for s.keepChildren && s.node.HasChildren() {
			s.with.AppendChild(s.with, s.node.FirstChild())
		}
		parent := s.node.Parent()
		parent.ReplaceChild(parent, s.node, s.with)
	}
}
