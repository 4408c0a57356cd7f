package markdown

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/model"
)

// edit replaces a range of the source. The mirror is made by editing the source, not by
// printing the tree, so code blocks and tables stay exactly as typed.
type edit struct {
	start, end int
	text       string
}

// offset finds where in the source a link's destination stands.
func (w *walker) offset(n ast.Node, destination []byte) (int, bool) {
	if len(destination) == 0 {
		return 0, false
	}
	// The parser hands out slices of the source, except on a line that it had to pad for a tab.
	if at := cap(w.source) - cap(destination); at >= 0 && at < len(w.source) && &w.source[at] == &destination[0] {
		return at, true
	}
	from := max(n.Pos(), 0)
	at := bytes.Index(w.source[from:], append([]byte("]("), destination...))
	return from + at + 2, at >= 0
}

func (w *walker) retarget(n ast.Node, destination []byte, absolute string) {
	if w.inline(n, model.EscapeURL(absolute)) {
		return
	}
	if at, ok := w.offset(n, destination); ok {
		w.edits = append(w.edits, edit{at, at + len(destination), model.EscapeURL(absolute)})
	} else if destination == nil { // Empty brackets.
		closing := endOf(n) - 1
		w.edits = append(w.edits, edit{closing, closing, model.EscapeURL(absolute)})
	}
}

// escapeTags keeps text that looks like HTML as text for readers of the mirror, whose parsers allow HTML.
func (w *walker) escapeTags(n *ast.Text) {
	for at := n.Segment.Start; at < n.Segment.Stop; at++ {
		if w.source[at] != '<' || at+1 == len(w.source) || !startsTag(w.source[at+1]) {
			continue
		}
		if !isEscaped(w.source, at) {
			w.edits = append(w.edits, edit{at, at, `\`})
		}
	}
}

func isEscaped(source []byte, at int) bool {
	backslashes := at - len(bytes.TrimRight(source[:at], `\`))
	return backslashes%2 == 1
}

func startsTag(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '/' || c == '!' || c == '?'
}

// demote turns a top heading into a second-level one, in either of its spellings.
func (w *walker) demote(n *ast.Heading) {
	if n.Lines().Len() == 0 {
		if at := n.Pos(); at < len(w.source) && w.source[at] == '#' {
			w.edits = append(w.edits, edit{at, at, "#"})
		}
		return
	}
	if before := bytes.TrimRight(w.source[:n.Lines().At(0).Start], " \t"); bytes.HasSuffix(before, []byte("#")) {
		w.edits = append(w.edits, edit{len(before), len(before), "#"})
		return
	}
	end := n.Lines().At(n.Lines().Len() - 1).Stop
	if at := bytes.IndexByte(w.source[end:], '='); at >= 0 {
		start := end + at
		w.edits = append(w.edits, edit{start, len(w.source) - len(bytes.TrimLeft(w.source[start:], "=")), "---"})
	}
}

// mirrorLabel makes a label that is this page's alone, even where llms-full.txt joins all mirrors.
func (w *walker) mirrorLabel(name string) string {
	sum := sha256.Sum256([]byte(w.page.URL.Path + " " + w.notes.series))
	return name + "-" + hex.EncodeToString(sum[:4])
}

func (w *walker) mirror(last ast.Node) string {
	mirror := w.apply(w.edits)
	if len(w.edits) > 0 && len(w.guards) > 0 {
		// The guards go first, so that each wins over an edit of the same range.
		guarded := w.apply(slices.Concat(w.guards, w.edits))
		if !readAlike(mirror, guarded) {
			mirror = guarded
		}
	}
	return mirror + w.missingFence(last)
}

func (w *walker) apply(edits []edit) string {
	// An insertion goes before a replacement that starts at the same place, or it would be lost.
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	out.Grow(len(w.source) + 64*len(edits))
	done := 0
	for _, e := range edits {
		if e.start < done { // An edit inside what another has replaced.
			continue
		}
		out.Write(w.source[done:e.start])
		out.WriteString(e.text)
		done = e.end
	}
	out.Write(w.source[done:])
	return out.String()
}

// missingFence closes a code block left open at the end, which would swallow whatever follows the body.
func (w *walker) missingFence(last ast.Node) string {
	block, ok := last.(*ast.FencedCodeBlock)
	if !ok {
		return ""
	}
	opening, rest, _ := bytes.Cut(bytes.TrimLeft(w.source[block.Pos():], " "), []byte("\n"))
	if lines := block.Lines(); lines.Len() > 0 {
		rest = w.source[lines.At(lines.Len()-1).Stop:]
	}
	if len(bytes.TrimSpace(rest)) > 0 || len(opening) == 0 {
		return ""
	}
	return "\n" + string(opening[:len(opening)-len(bytes.TrimLeft(opening, string(opening[:1])))])
}
