package markdown

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// An edit can change how the text around it reads: "[a](<b>c)" is text, but becomes a link once its
// tag is escaped. Guards prevent that. They also clutter what agents read, so a mirror gets them
// only if it reads differently without.

// guardBrackets keeps brackets that are text from becoming a link or a definition.
func (w *walker) guardBrackets(n *ast.Text) {
	if startsLine(n) && looksLikeFootnote(w.source[n.Segment.Start:]) {
		// Other parsers allow footnotes in more places, and with more labels.
		w.edits = append(w.edits, edit{n.Segment.Start, n.Segment.Start, `\`})
	}
	for at := n.Segment.Start; at < n.Segment.Stop; at++ {
		c := w.source[at]
		if (c == '(' || c == ':') && at > 0 && w.source[at-1] == ']' {
			w.guards = append(w.guards, edit{at, at, `\`})
		}
	}
}

func startsLine(n ast.Node) bool {
	if previous, isText := n.PreviousSibling().(*ast.Text); isText {
		return previous.SoftLineBreak() || previous.HardLineBreak()
	}
	return n.PreviousSibling() == nil && n.Parent().Type() == ast.TypeBlock
}

func looksLikeFootnote(rest []byte) bool {
	if !bytes.HasPrefix(rest, []byte("[^")) {
		return false
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	_, after, _ := bytes.Cut(line, []byte("]"))
	return bytes.HasPrefix(after, []byte(":"))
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
		fmt.Fprintf(&out, "\x00%d %t ", node.Kind(), entering)
		return ast.WalkContinue, nil
	})
	return out.String(), err
}
