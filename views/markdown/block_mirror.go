package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// mirrorBlock puts plain Markdown in a directive's place, and reports whether a list then ends the mirror.
func (w *walker) mirrorBlock(d *directive, afterList bool) bool {
	plain := strings.TrimSpace(d.filled.Mirror)
	switch {
	case !d.Fix.IsZero():
		plain = Escape(d.Typed)
	case !d.ends() && d.Block.Name == "details":
		plain = "**" + Escape(d.Arguments["title"]) + "**"
	}
	// With the directive gone, two lists would join, and indented text would join a list.
	if afterList && (strings.HasPrefix(plain, "- ") || plain == "" && w.joinsList(d.NextSibling())) {
		plain = strings.TrimSpace("---\n\n" + plain)
	}
	if plain != "" {
		afterList = strings.HasPrefix(plain[strings.LastIndexByte(plain, '\n')+1:], "- ")
	}
	if afterList && w.joinsList(d.NextSibling()) {
		plain, afterList = plain+"\n\n---", false
	}
	w.edits = append(w.edits, w.replaceLine(d, plain))
	return afterList
}

func (w *walker) joinsList(node ast.Node) bool {
	for node != nil && node.Kind() == ast.KindLinkReferenceDefinition {
		node = node.NextSibling()
	}
	if node == nil || node.Kind() == kindDirective {
		return false
	}
	at := max(node.Pos(), 0)
	indented := at > 0 && w.source[at-1] != '\n' || at < len(w.source) && (w.source[at] == ' ' || w.source[at] == '\t')
	return node.Kind() == ast.KindList || node.Kind() == ast.KindCodeBlock || indented
}

// replaceLine leaves one empty line on each side of a text, however many the directive had.
func (w *walker) replaceLine(d *directive, plain string) edit {
	replacement := edit{start: d.line.Start, end: d.line.Stop}
	for replacement.end < len(w.source) && w.source[replacement.end] == '\n' {
		replacement.end++
	}
	_, followsDirective := d.PreviousSibling().(*directive)
	before := w.source[:replacement.start]
	if len(before) > 1 && before[len(before)-2] != '\n' && (!followsDirective || w.endsFootnote(d)) {
		replacement.text = "\n"
	}
	if plain != "" {
		replacement.text += plain + "\n\n"
	}
	return replacement
}

// endsFootnote reports whether a footnote, which has left the tree, stood right above a directive.
func (w *walker) endsFootnote(d *directive) bool {
	for _, note := range w.notes.all {
		if note.end == d.line.Start {
			return true
		}
	}
	return false
}
