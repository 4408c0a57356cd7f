package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"

	"github.com/imprint-cms/imprint/db/model"
)

// These are written correctly, and yet the page is unlikely to show what their author expects.

var frontMatterPattern = regexp.MustCompile(`^(---|\+\+\+)[ \t]*\n([\w-]+ *[:=].*)\n(?:.*\n)*?(---|\+\+\+)[ \t]*(\n|$)`)

func (w *walker) doubt(at int, fix model.Message) {
	excerpt := excerptOf(w.source[at:])
	w.outline.Doubts = append(w.outline.Doubts, Fault{excerpt, model.Joined(" – ", model.Verbatim(excerpt), fix)})
}

func (w *walker) doubtFrontMatter() {
	if match := frontMatterPattern.FindSubmatchIndex(w.source); match != nil {
		w.doubt(match[4], model.Say("This looks like front matter, and is published as text. Move it into the fields, and remove it here."))
	}
}

func (w *walker) doubtComment(n *ast.Text) {
	for at := n.Segment.Start; at < n.Segment.Stop; at++ {
		if w.source[at] == '<' && bytes.HasPrefix(w.source[at:], []byte("<!--")) && !isEscaped(w.source, at) {
			w.doubt(at, model.Say("A comment is not hidden here: readers see it. Remove it, or put it in backticks if they should."))
		}
	}
}

// doubtRow finds text after a row's last cell, which the parser has left out.
func (w *walker) doubtRow(row *tableast.TableRow) {
	last := row.LastChild()
	if last == nil || last.Lines().Len() == 0 {
		return
	}
	end := last.Lines().At(0).Stop
	rest, _, _ := bytes.Cut(w.source[end:], []byte("\n"))
	if len(bytes.Trim(rest, "| \t")) > 0 {
		rowStart := bytes.LastIndexByte(w.source[:end], '\n') + 1
		w.doubt(rowStart, model.Say("This row has more cells than the header, so its end is left out. Add a column, or write a pipe as \\|, in code too."))
	}
}
