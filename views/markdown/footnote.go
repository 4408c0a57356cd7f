package markdown

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"
)

// footnotes are a body's definitions.
type footnotes struct {
	all     []*footnote
	byLabel map[string]*footnote
	// used is in the order of first use, which gives the numbers.
	used []*footnote
	// series starts each id: "fn" for a page's first body with footnotes, then "fn2" and so on.
	series string
}

func (f *footnotes) noteID(note *footnote) string { return f.series + ":" + strconv.Itoa(note.number) }

func (f *footnotes) useID(note *footnote, use int) string {
	return f.noteID(note) + ":ref" + strconv.Itoa(use)
}

// takeFootnotes takes the definitions out of the tree. Of two with one label, the first counts.
func (w *walker) takeFootnotes(root ast.Node) {
	w.notes = footnotes{byLabel: map[string]*footnote{}, series: "fn"}
	for n := 2; w.anchors[w.notes.series+":1"] > 0; n++ {
		w.notes.series = "fn" + strconv.Itoa(n)
	}
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		if note, isNote := child.(*footnote); isNote {
			w.notes.all = append(w.notes.all, note)
		}
	}
	for _, note := range w.notes.all {
		root.RemoveChild(root, note)
		if w.notes.byLabel[note.label] == nil {
			w.notes.byLabel[note.label] = note
		}
	}
}

func (w *walker) footnoteLabel(note *footnote) string {
	return "[^" + w.mirrorLabel(strconv.Itoa(note.number)) + "]"
}

func (w *walker) useFootnote(n *footnoteUse) {
	if insideLink(n) {
		w.show(n, htmlf("%s", string(n.typed.Value(w.source))))
		return
	}
	note := w.notes.byLabel[n.label]
	if note.uses == 0 {
		w.notes.used = append(w.notes.used, note)
		note.number = len(w.notes.used)
	}
	note.uses++
	label := w.footnoteLabel(note)
	rest := w.source[n.typed.Stop:]
	// Other parsers would read these as a link and as a definition.
	if bytes.HasPrefix(rest, []byte("(")) || bytes.HasPrefix(rest, []byte(":")) && startsLine(n) {
		w.edits = append(w.edits, edit{n.typed.Start, n.typed.Stop + 1, label + `\` + string(rest[0])})
	} else {
		w.edits = append(w.edits, edit{n.typed.Start, n.typed.Stop, label})
	}
	if w.page.wordsOnly {
		w.show(n, "")
		return
	}
	id := w.claim(w.notes.useID(note, note.uses))
	// The attribute tells tools that compare a page with its mirror that the mirror says this in another way.
	const link = `<sup class="footnote-ref" data-markdown-ignore><a id="%s" href="#%s" role="doc-noteref">%s</a></sup>`
	w.show(n, htmlf(link, id, w.notes.noteID(note), strconv.Itoa(note.number)))
}

// walkFootnotes visits the footnotes that are used, and takes the others out of the mirror too.
func (w *walker) walkFootnotes() error {
	// The list grows when one footnote uses another.
	for i := 0; i < len(w.notes.used); i++ {
		note := w.notes.used[i]
		// Some parsers take four spaces after the colon for the start of code.
		text := bytes.TrimLeft(w.source[note.typed.Stop+len(":"):], " \t")
		w.edits = append(w.edits, edit{note.typed.Start, len(w.source) - len(text), w.footnoteLabel(note) + ": "})
		w.reserveAnchors(note)
		if err := ast.Walk(note, w.visit); err != nil {
			return err
		}
	}
	for _, note := range w.notes.all {
		if note.uses > 0 {
			continue
		}
		start := len(bytes.TrimRight(w.source[:note.typed.Start], " "))
		w.edits = append(w.edits, edit{start, note.end, "\n"})
		w.guards = append(w.guards, edit{start, note.end, "[^" + w.mirrorLabel("gap") + "]: gap\n\n"})
	}
	return nil
}

// listFootnotes ends the body with its footnotes.
func (w *walker) listFootnotes(root ast.Node) {
	if len(w.notes.used) == 0 {
		return
	}
	if w.page.wordsOnly {
		for _, note := range w.notes.used {
			root.AppendChild(root, note)
			w.wrap(note, "", "")
		}
		return
	}
	const opening = `<div class="footnotes">` + "\n" + `<p class="footnotes-title">%s</p>` + "\n<ol>\n"
	list := &markup{before: htmlf(opening, w.page.Words.Footnotes), after: "</ol>\n</div>\n"}
	root.AppendChild(root, list)
	for _, note := range w.notes.used {
		list.AppendChild(list, note)
		w.wrap(note, htmlf(`<li id="%s">`+"\n", w.claim(w.notes.noteID(note))), "</li>\n")
		w.linkBack(note)
	}
}

func (w *walker) linkBack(note *footnote) {
	last := note.LastChild()
	if last == nil || last.Kind() != ast.KindParagraph || isFigure(last) {
		last = ast.NewParagraph()
		note.AppendChild(note, last)
	}
	for use := 1; use <= note.uses; use++ {
		words := w.page.Words.BackToText
		if note.uses > 1 {
			words += " " + strconv.Itoa(use)
		}
		const link = ` <a class="footnote-back" href="#%s" role="doc-backlink" data-markdown-ignore>%s</a>`
		last.AppendChild(last, &markup{before: htmlf(link, w.notes.useID(note, use), words)})
	}
}

func isFigure(paragraph ast.Node) bool {
	image, isImage := paragraph.FirstChild().(*ast.Image)
	return isImage && hasCaption(image)
}
