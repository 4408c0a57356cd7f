package markdown

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// An edit can change how the text around it reads: "[a](<b>c)" is text, but becomes a link once its
// tag is escaped. Guards prevent that. They also clutter what agents read, so a mirror gets them
// only if it reads differently without.

// guardBrackets keeps brackets that are text from becoming a link or a definition.
func (w *walker) guardBrackets(n *ast.Text) {
	if startsLine(n) && anyFootnotePattern.Match(w.source[n.Segment.Start:]) {
		// Other parsers allow footnotes in more places, and with more labels.
		w.edits = append(w.edits, edit{n.Segment.Start, n.Segment.Start, `\`})
	}
	for at := n.Segment.Start; at < n.Segment.Stop && at+1 < len(w.source); at++ {
		next := w.source[at+1]
		if w.source[at] == ']' && (next == '(' || next == ':') {
			w.guards = append(w.guards, edit{at + 1, at + 1, `\`})
		}
	}
}

var anyFootnotePattern = regexp.MustCompile(`^\[\^[^\[\]\n]+\]:`)

func startsLine(n ast.Node) bool {
	if previous, isText := n.PreviousSibling().(*ast.Text); isText {
		return previous.SoftLineBreak() || previous.HardLineBreak()
	}
	return n.PreviousSibling() == nil && n.Parent().Type() == ast.TypeBlock
}

// readAlike reports whether two texts have the same structure, leaving aside what nothing uses.
func readAlike(a, b string) bool {
	first, err := structure([]byte(a))
	if err != nil {
		return false
	}
	second, err := structure([]byte(b))
	return err == nil && first == second
}

func structure(source []byte) (string, error) {
	root, err := parse(source)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := node.(type) {
		case *ast.LinkReferenceDefinition:
			return ast.WalkSkipChildren, nil
		case *footnote:
			if strings.HasPrefix(n.label, "gap-") {
				return ast.WalkSkipChildren, nil
			}
		case *ast.Text:
			if entering {
				out.WriteString(strings.ReplaceAll(string(n.Value(source)), `\`, ""))
			}
			return ast.WalkSkipChildren, nil
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			out.Write(n.Lines().Value(source))
		}
		kind := node.Kind()
		if isParagraph(node) { // The gaps in a list do not change what it says.
			kind = ast.KindParagraph
		}
		fmt.Fprintf(&out, "\x00%d %t ", kind, entering)
		return ast.WalkContinue, nil
	})
	return out.String(), err
}
