package markdown

import (
	"cmp"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/imprint-cms/imprint/db/model"
)

// block gives a directive its HTML. One with a mistake shows as it was typed.
func (w *walker) block(d *directive) {
	name := d.Block.Name
	switch {
	case !d.Fix.IsZero():
		w.refuse(d, d.Fix)
		w.wrap(d, htmlf("<p>%s</p>\n", d.Typed), "")
	case w.page.wordsOnly:
		w.wrap(d, htmlf("%s\n", d.Arguments["title"]), "")
	case !d.Block.Wraps:
		w.wrap(d, d.filled.HTML, "")
	case d.Block.Entries:
		w.entries(d)
	case name == "intro":
		w.wrap(d, `<div class="block intro">`+d.filled.HTML+`<div class="prose">`+"\n", "</div></div>\n")
	case name == "split":
		opening := htmlf(`<div class="block split %s">`, cmp.Or(d.Arguments["side"], "right"))
		w.wrap(d, opening+d.filled.HTML+`<div class="prose">`+"\n", "</div></div>\n")
	case name == "details":
		w.wrap(d, htmlf(`<details class="block fold"><summary>%s</summary>`+"\n", d.Arguments["title"]), "</details>\n")
	default:
		if name == "gallery" && !holds(d, ast.KindImage) {
			w.refuse(d, model.Say("Put at least one image inside this block."))
		} else if name == "buttons" && (!holds(d, ast.KindLink) || !holds(d, ast.KindList)) {
			w.refuse(d, model.Say("Put a list of links inside this block, each as: - [Text](/address)"))
		}
		if name == "gallery" {
			partImages(d, w.source)
		}
		w.wrap(d, htmlf(`<div class="block %s">`+"\n", name), "</div>\n")
	}
}

func holds(parent ast.Node, kind ast.NodeKind) bool {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Kind() == kind || holds(child, kind) {
			return true
		}
	}
	return false
}

// partImages gives each image on a line of its own a paragraph, and so a cell and its caption.
func partImages(gallery ast.Node, source []byte) {
	for _, paragraph := range childrenOf(gallery) {
		if !holdsOnlyImages(paragraph, source) {
			continue
		}
		for _, child := range childrenOf(paragraph) {
			if child.Kind() != ast.KindText {
				cell := ast.NewParagraph()
				cell.AppendChild(cell, child)
				gallery.InsertBefore(gallery, paragraph, cell)
			}
		}
		gallery.RemoveChild(gallery, paragraph)
	}
}

func holdsOnlyImages(paragraph ast.Node, source []byte) bool {
	for _, child := range childrenOf(paragraph) {
		gap, isText := child.(*ast.Text)
		isPicture := child.Kind() == ast.KindImage || holds(child, ast.KindImage)
		if isText && !util.IsBlank(gap.Value(source)) || !isText && !isPicture {
			return false
		}
	}
	return paragraph.Kind() == ast.KindParagraph
}

// numberAttribute marks a heading that is a key number, and so no part of the page's outline.
const numberAttribute = "number"

// entries makes a part of each heading and what follows it. What comes before the first introduces them.
func (w *walker) entries(d *directive) {
	name := d.Block.Name
	list := &markup{before: htmlf(`<div class="%s">`+"\n", name), after: "</div>\n"}
	var body ast.Node
	for _, child := range childrenOf(d) {
		heading, startsEntry := child.(*ast.Heading)
		if !startsEntry {
			if body != nil {
				body.AppendChild(body, child)
			}
			continue
		}
		entry, title := &markup{before: "<div>\n", after: "</div>\n"}, &markup{}
		body = &markup{}
		heading.Level = min(heading.Level, max(d.level+1, 2)) // A screen reader must find no level skipped.
		if name == "figures" {
			heading.SetAttributeString(numberAttribute, true)
		}
		if name == "faq" {
			entry.before = `<details class="fold">`
			entry.after = "</details>\n"
			title.before = "<summary>"
			title.after = "</summary>\n"
			w.answers = append(w.answers, answer{plainText(heading, w.source), body})
		}
		title.AppendChild(title, heading)
		entry.AppendChild(entry, title)
		entry.AppendChild(entry, body)
		list.AppendChild(list, entry)
	}
	if body == nil {
		w.refuse(d, model.Say("Start each entry of this block with a heading, as in: ### Title"))
	}
	d.AppendChild(d, list)
	w.wrap(d, `<div class="block">`+"\n", "</div>\n")
}

// answer is a question, with the node that will hold its answer's HTML.
type answer struct {
	question string
	body     ast.Node
}

var footnoteMark = regexp.MustCompile(`<sup class="footnote-ref".*?</sup>`)

func (w *walker) questions() []Question {
	var questions []Question
	for _, each := range w.answers {
		html, _ := renderHTML(w.source, each.body) // The whole body has been within the limit.
		if text := textOf(footnoteMark.ReplaceAllString(html, "")); text != "" && each.question != "" {
			questions = append(questions, Question{each.question, text})
		}
	}
	return questions
}

func isActions(node ast.Node) bool {
	d, isDirective := node.(*directive)
	return isDirective && d.Block.Name == "buttons" && d.Fix.IsZero()
}

// divide parts a body that staff have arranged into sections. One starts at a second-level heading,
// and at a wide block that belongs to no heading.
func divide(root ast.Node, hasActions bool) {
	var text ast.Node
	for i, node := range childrenOf(root) {
		heading, isHeading := node.(*ast.Heading)
		d, isDirective := node.(*directive)
		wide := isDirective && d.Block.Wide
		switch {
		case i == 0 && hasActions:
			continue
		case isHeading && heading.Level <= 2:
			section := &markup{before: `<section class="section band">` + "\n", after: "</section>\n"}
			text = &markup{before: `<div class="prose">` + "\n", after: "</div>\n"}
			root.InsertBefore(root, node, section)
			section.AppendChild(section, node)
			section.AppendChild(section, text)
			continue
		case isDirective && !d.Block.Wraps && d.level == 0 && (wide || d.Block.Name == "enquiry"):
			// It is a section by itself.
			text = nil
			continue
		case text == nil || wide && d.level == 0:
			text = &markup{before: `<div class="section prose">` + "\n", after: "</div>\n"}
			root.InsertBefore(root, node, text)
		}
		text.AppendChild(text, node)
	}
}
