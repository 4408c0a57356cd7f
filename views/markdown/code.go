package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/views/markdown/internal/highlight"
)

// maxHighlightedBytes bounds the time that one body's colours take. Later blocks stay plain.
const maxHighlightedBytes = 64 << 10

// CodeLanguages lists the names that give code its colours.
func CodeLanguages() []string { return highlight.Languages() }

func (w *walker) highlight(n *ast.FencedCodeBlock) {
	if w.page.PlainCode {
		return
	}
	code := string(n.Lines().Value(w.source))
	if w.highlighted+len(code) > maxHighlightedBytes {
		return
	}
	language := string(n.Language(w.source))
	coloured, ok := highlight.HTML(strings.ToLower(language), code)
	if !ok {
		return
	}
	w.highlighted += len(code)
	w.show(n, htmlf(`<pre><code class="language-%s">`, language)+coloured+"</code></pre>\n")
}
