package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var kindCalloutMarker = ast.NewNodeKind("CalloutMarker")

// calloutMarker is the line, such as [!NOTE], that makes a quote a callout.
type calloutMarker struct {
	ast.BaseInline
	name string
}

func (*calloutMarker) Kind() ast.NodeKind              { return kindCalloutMarker }
func (n *calloutMarker) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

const calloutNames = "note|tip|important|warning|caution"

var calloutPattern = regexp.MustCompile(`(?i)^\[!(` + calloutNames + `)\]\s*$`)

type calloutParser struct{}

func (calloutParser) Trigger() []byte { return []byte{'['} }

func (calloutParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	if !atStartOf(ast.KindBlockquote, parent) {
		return nil
	}
	line, _ := block.PeekLine()
	match := calloutPattern.FindSubmatch(line)
	if match == nil {
		return nil
	}
	block.AdvanceLine()
	return &calloutMarker{name: strings.ToLower(string(match[1]))}
}

func (w *walker) callout(quote *ast.Blockquote) {
	paragraph := quote.FirstChild()
	if paragraph == nil {
		return
	}
	marker, found := paragraph.FirstChild().(*calloutMarker)
	if !found {
		return
	}
	paragraph.RemoveChild(paragraph, marker)
	if !paragraph.HasChildren() {
		quote.RemoveChild(quote, paragraph)
	}
	if w.page.wordsOnly {
		return
	}
	words := w.page.Words
	titles := map[string]string{
		"note": words.Note, "tip": words.Tip, "important": words.Important,
		"warning": words.Warning, "caution": words.Caution,
	}
	const opening = `<div class="callout callout-%s" role="note">` + "\n" + `<p class="callout-title">%s</p>` + "\n"
	w.wrap(quote, htmlf(opening, marker.name, titles[marker.name]), "</div>\n")
}
