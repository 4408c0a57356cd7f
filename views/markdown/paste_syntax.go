package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/marker"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// No pasted element can have these names, since a tag's name cannot hold a space.
const (
	syntaxElement   = "markdown syntax"
	footnoteElement = "markdown footnote"
)

var (
	// These are the classes of Imprint and of GitHub.
	calloutClassPattern = regexp.MustCompile(`\b(?:callout|markdown-alert)-(` + calloutNames + `)\b`)
	labelClassPattern   = regexp.MustCompile(`\b(callout-title|markdown-alert-title|footnotes-title|copy-button)\b`)
	// These are the ids of Word, Google Docs, GitHub, Imprint and most site generators.
	noteIDPattern = regexp.MustCompile(`^(_ftn\d+|_edn\d+|ftnt\d+|(user-content-)?fn(\d+|\d*[:-][\w.-]+))$`)
	backIDPattern = regexp.MustCompile(`^(_ftnref|_ednref|ftnt_ref|(user-content-)?fnref|fn\d*:\d+:ref)`)
)

func renderSyntax(_ converter.Context, w converter.Writer, node *html.Node) converter.RenderStatus {
	_, _ = w.WriteString(attribute(node, "value"))
	return converter.RenderSuccess
}

// Syntax is a node of Markdown that FromTree writes as it is.
func Syntax(markdown string) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: syntaxElement}
	node.Attr = []html.Attribute{{Key: "value", Val: markdown}}
	// This text is never written. Without one, the converter would join the spaces on both sides.
	node.AppendChild(&html.Node{Type: html.TextNode, Data: "x"})
	return node
}

func putSyntax(parent *html.Node, markdown string, before *html.Node) {
	parent.InsertBefore(Syntax(markdown), before)
}

func detach(node *html.Node) {
	if node.Parent != nil {
		node.Parent.RemoveChild(node)
	}
}

// keepSyntax turns task boxes and callouts into their Markdown, and drops the labels that a page added.
func keepSyntax(node *html.Node) {
	class := attribute(node, "class")
	callout := calloutClassPattern.FindStringSubmatch(class)
	switch {
	case labelClassPattern.MatchString(class) || attribute(node, "id") == "footnote-label":
		detach(node)
	case within(node, atom.Td, atom.Th, atom.Pre):
	case callout != nil:
		rename(node, atom.Blockquote)
		marker := element(atom.P)
		putSyntax(marker, "[!"+strings.ToUpper(callout[1])+"]", nil)
		node.InsertBefore(marker, node.FirstChild)
	case node.DataAtom == atom.Input && attribute(node, "type") == "checkbox" && within(node, atom.Li):
		box := "[ ]"
		if slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "checked" }) {
			box = "[x]"
		}
		putSyntax(node.Parent, box, node)
		node.Parent.InsertBefore(&html.Node{Type: html.TextNode, Data: " "}, node)
		detach(node)
	}
}

// keepFootnotes turns each link to a note that was pasted too into a footnote.
func keepFootnotes(root *html.Node) {
	nodes := slices.Collect(root.Descendants())
	notes := findNotes(nodes)
	labels := map[*html.Node]string{}
	for _, link := range nodes {
		_, id, _ := strings.Cut(attribute(link, "href"), "#")
		note := notes[id]
		if link.DataAtom != atom.A || note == nil || link.Parent == nil {
			continue
		}
		if labels[note] == "" {
			labels[note] = "[^" + strconv.Itoa(len(labels)+1) + "]"
			moveNote(root, note, labels[note])
		}
		putSyntax(link.Parent, labels[note], link)
		detach(link)
	}
}

// findNotes returns the block that holds each note, by its id.
func findNotes(nodes []*html.Node) map[string]*html.Node {
	notes := map[string]*html.Node{}
	for _, node := range nodes {
		id := attribute(node, "id")
		if node.DataAtom == atom.A && id == "" {
			id = attribute(node, "name")
		}
		if !noteIDPattern.MatchString(id) {
			continue
		}
		if node.DataAtom == atom.A {
			node = node.Parent
			if node.Parent != nil && "_"+attribute(node.Parent, "id") == id { // Word's note of several paragraphs.
				node = node.Parent
			}
		}
		if slices.Contains([]atom.Atom{atom.Li, atom.P, atom.Div}, node.DataAtom) {
			notes[id] = node
		}
	}
	return notes
}

func moveNote(root, note *html.Node, label string) {
	for _, link := range slices.Collect(note.Descendants()) {
		if _, id, _ := strings.Cut(attribute(link, "href"), "#"); backIDPattern.MatchString(id) {
			detach(link)
		}
	}
	detach(note)
	note.DataAtom, note.Data = 0, footnoteElement
	note.Attr = []html.Attribute{{Key: "label", Val: label}}
	block := element(atom.Div)
	block.AppendChild(note)
	root.AppendChild(block)
}

func renderFootnote(ctx converter.Context, w converter.Writer, node *html.Node) converter.RenderStatus {
	var content bytes.Buffer
	ctx.RenderChildNodes(ctx, &content, node)
	text := gapPattern.ReplaceAllString(strings.TrimSpace(content.String()), "\n\n")
	// The converter writes a code block's line breaks as a marker until its last step.
	codeBreak := string(marker.BytesMarkerCodeBlockNewline)
	text = strings.NewReplacer("\n\n", "\n\n    ", "\n", "\n    ", codeBreak, codeBreak+"    ").Replace(text)
	_, _ = w.WriteString(attribute(node, "label") + ": " + text)
	return converter.RenderSuccess
}

var gapPattern = regexp.MustCompile(`\n\s*\n`)

// keepAnchorText stops a heading that ends in "{#word}" from losing it.
func keepAnchorText(node *html.Node) {
	if node.Type != html.TextNode || node.NextSibling != nil || within(node, atom.Code) {
		return
	}
	match := anchorPattern.FindString(node.Data)
	if match == "" || !within(node, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6) {
		return
	}
	node.Data = strings.TrimSuffix(node.Data, "}")
	putSyntax(node.Parent, `\}`, nil)
}
