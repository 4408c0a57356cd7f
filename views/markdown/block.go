package markdown

import (
	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/model"
)

// Filled is a block that is filled from the content, in its two forms.
type Filled struct{ HTML, Mirror string }

// Place is where a block stands.
type Place struct {
	// Level is that of the author's heading that the block belongs to. At zero, it brings its own.
	Level int
	// Claim returns an id that the page does not use yet.
	Claim func(stem string) string
}

// Question is an entry of a faq block, as plain text.
type Question struct{ Question, Answer string }

// readBlocks fills the blocks and writes their part of the mirror, while they still stand side by side.
func (w *walker) readBlocks(root ast.Node) {
	var open []*directive
	level, sinceHeading, afterList := 0, 0, false
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		d, isDirective := node.(*directive)
		if !isDirective {
			sinceHeading++
			if heading, isHeading := node.(*ast.Heading); isHeading {
				level, sinceHeading = max(heading.Level, 2), 0
			}
			afterList = node.Kind() == ast.KindList || afterList && node.Kind() == ast.KindLinkReferenceDefinition
			continue
		}
		switch {
		case d.ends():
			open = open[:len(open)-1]
		case d.opens():
			open = append(open, d)
		case len(open) == 0 && sinceHeading > 1 && d.LibraryPath() == "":
			// The heading is that text's, not the block's.
			level = 0
		}
		w.fill(d, level)
		if len(open) == 0 { // A heading names only the first block below it.
			level = 0
		}
		afterList = w.mirrorBlock(d, afterList)
	}
	for _, unclosed := range open {
		w.refuse(unclosed, model.Say("End this block with a line of :::."))
	}
}

func (w *walker) refuse(d *directive, fix model.Message) {
	w.outline.Faults = append(w.outline.Faults, Fault{d.Typed, d.Say(fix)})
}

func (w *walker) fill(d *directive, level int) {
	if d.ends() || !d.Fix.IsZero() {
		return
	}
	if path := d.LibraryPath(); path != "" {
		w.resolve(Link{Typed: path, IsImage: d.Arguments["image"] != ""})
	}
	d.level = level
	if w.page.Fill != nil {
		d.filled = w.page.Fill(d.Directive, Place{Level: level, Claim: w.claim})
		w.markupBytes += len(d.filled.HTML)
	}
}

// nestBlocks moves what each block wraps into it.
func nestBlocks(root ast.Node) {
	open := []ast.Node{root}
	for _, node := range childrenOf(root) {
		parent := open[len(open)-1]
		d, isDirective := node.(*directive)
		if isDirective && d.ends() {
			root.RemoveChild(root, node)
			open = open[:len(open)-1]
			continue
		}
		if parent != root {
			parent.AppendChild(parent, node)
		}
		if isDirective && d.opens() {
			open = append(open, d)
		}
	}
}

func childrenOf(parent ast.Node) []ast.Node {
	var children []ast.Node
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		children = append(children, child)
	}
	return children
}
