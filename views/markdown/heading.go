package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/imprint-cms/imprint/db/model"
)

// anchorAttribute holds the *typedAnchor of a heading that has one.
const anchorAttribute = "anchor"

// typedAnchor is a heading's {#id}, with the edit that takes it out of the mirror, where most parsers
// would show it as part of the heading.
type typedAnchor struct {
	id      string
	removal edit
}

// It has no colon, so it never meets the id of a footnote or of a form's field.
var anchorPattern = regexp.MustCompile(`[ \t]+\{#([A-Za-z0-9][A-Za-z0-9_.-]{0,99})\}$`)

// anchorReader takes {#id} off a heading. goldmark's own option would let any attribute through.
type anchorReader struct{ parser.BlockParser }

func (a anchorReader) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, state := a.BlockParser.Open(parent, reader, pc)
	if node == nil || node.Lines().Len() == 0 {
		return node, state
	}
	line := node.Lines().At(0)
	typed := reader.Source()[line.Start:line.Stop]
	match := anchorPattern.FindSubmatchIndex(typed)
	if match == nil {
		return node, state
	}
	_, whole := reader.Position()
	removal := edit{start: line.Start + match[0], end: whole.Start}
	if bytes.HasSuffix(typed[:match[0]], []byte("#")) {
		removal.text = " #" // Or the text's own last "#" could be read as closing the heading.
	}
	node.Lines().Set(0, line.WithStop(removal.start))
	node.SetAttributeString(anchorAttribute, &typedAnchor{id: string(typed[match[2]:match[3]]), removal: removal})
	return node, state
}

func anchorOf(heading ast.Node) *typedAnchor {
	attribute, _ := heading.AttributeString(anchorAttribute)
	anchor, _ := attribute.(*typedAnchor)
	return anchor
}

// reserveAnchors lets a typed id win over the same one made from an earlier heading's words.
func (w *walker) reserveAnchors(node ast.Node) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if anchor := anchorOf(child); anchor != nil {
			anchor.id = w.claim(anchor.id)
		} else if child.Type() == ast.TypeBlock {
			w.reserveAnchors(child)
		}
	}
}

// claim returns an id that the page does not use yet.
func (w *walker) claim(stem string) string {
	anchor := stem
	for w.anchors[anchor] > 0 {
		w.anchors[stem]++
		anchor = stem + "-" + strconv.Itoa(w.anchors[stem])
	}
	w.anchors[anchor] = 1
	w.ids = append(w.ids, anchor)
	return anchor
}

func (w *walker) heading(n *ast.Heading) {
	if n.Level == 1 { // The page's title is its one top heading.
		n.Level = 2
		w.demote(n)
	}
	text := plainText(n, w.source)
	var anchor string
	if typed := anchorOf(n); typed != nil {
		anchor = typed.id
		w.edits = append(w.edits, typed.removal)
	} else {
		anchor = w.claim(anchorStem(text))
	}
	n.SetAttributeString("id", []byte(anchor))
	if _, isNumber := n.AttributeString(numberAttribute); isNumber {
		w.wrap(n, htmlf(`<p class="number" id="%s">`, anchor), "</p>\n")
	}
	if !insideBlock(n) {
		w.outline.Headings = append(w.outline.Headings, Heading{Level: n.Level, Anchor: anchor, Text: text})
	}
}

func insideBlock(node ast.Node) bool {
	return node != nil && (node.Kind() == kindDirective || insideBlock(node.Parent()))
}

func anchorStem(text string) string {
	words := strings.Split(text, "_")
	for i := range words {
		words[i] = model.Slugify(words[i])
	}
	return cmp.Or(strings.Join(words, "_"), "section")
}
