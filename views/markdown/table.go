package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
)

// unescapePipes drops the backslash that a pipe needs in a table cell, even inside code.
// goldmark's own step for this compares every such cell with every other.
func unescapePipes(code *ast.CodeSpan, source []byte) {
	block := code.Parent()
	for block.Type() == ast.TypeInline {
		block = block.Parent()
	}
	rest, ok := code.FirstChild().(*ast.Text) // A cell is one line, so there is no other.
	if !ok || block.Kind() != tableast.KindTableCell {
		return
	}
	for {
		at := bytes.Index(rest.Value(source), []byte(`\|`))
		if at < 0 {
			return
		}
		at += rest.Segment.Start
		code.InsertBefore(code, rest, ast.NewRawTextSegment(rest.Segment.WithStop(at)))
		rest.Segment = rest.Segment.WithStart(at + 1)
	}
}
