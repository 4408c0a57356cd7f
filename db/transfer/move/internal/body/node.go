package body

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/imprint-cms/imprint/db/model"
)

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return strings.TrimSpace(each.Val)
		}
	}
	return ""
}

func attributesOf(tag string) map[string]string {
	tokens := html.NewTokenizer(strings.NewReader(tag))
	tokens.Next()
	attributes := map[string]string{}
	for _, each := range tokens.Token().Attr {
		attributes[each.Key] = each.Val
	}
	return attributes
}

func hasClass(node *html.Node, names ...string) bool {
	return slices.ContainsFunc(strings.Fields(attribute(node, "class")), func(class string) bool {
		return slices.Contains(names, class)
	})
}

func newElement(name atom.Atom, children ...*html.Node) *html.Node {
	node := &html.Node{Type: html.ElementNode, DataAtom: name, Data: name.String()}
	for _, child := range children {
		remove(child)
		node.AppendChild(child)
	}
	return node
}

func newText(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func withAttributes(node *html.Node, pairs ...string) *html.Node {
	for pair := range slices.Chunk(pairs, 2) {
		node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == pair[0] })
		node.Attr = append(node.Attr, html.Attribute{Key: pair[0], Val: pair[1]})
	}
	return node
}

func remove(node *html.Node) {
	if node.Parent != nil {
		node.Parent.RemoveChild(node)
	}
}

func replace(node *html.Node, with ...*html.Node) {
	for _, each := range with {
		remove(each)
		node.Parent.InsertBefore(each, node)
	}
	remove(node)
}

func findAll(root *html.Node, names ...atom.Atom) []*html.Node {
	var found []*html.Node
	for node := range root.Descendants() {
		if slices.Contains(names, node.DataAtom) {
			found = append(found, node)
		}
	}
	return found
}

func isInside(node *html.Node, names ...atom.Atom) bool {
	for ancestor := range node.Ancestors() {
		if slices.Contains(names, ancestor.DataAtom) {
			return true
		}
	}
	return false
}

func textIn(node *html.Node) string {
	var text strings.Builder
	for each := range node.Descendants() {
		if each.Type == html.TextNode && each.Parent.DataAtom != atom.Script && each.Parent.DataAtom != atom.Style {
			text.WriteString(each.Data)
		} else if each.DataAtom == atom.Br || each.DataAtom == atom.P || each.DataAtom == atom.Li {
			text.WriteString("\n")
		}
	}
	return text.String()
}

// Words is the text of a title or a caption that may hold tags and entities, on one line.
func Words(markup string) string {
	if !strings.ContainsAny(markup, "<&") {
		return model.OneLine(markup)
	}
	// In "Bypassing <script> filters", the tag is the subject.
	kept := tagPattern.ReplaceAllStringFunc(markup, func(typed string) string {
		t, _ := readTag(typed)
		isClosed := strings.Contains(strings.ToLower(markup), "</"+t.name)
		if t.name == "br" || t.isKnown() && isClosed && t.name != "script" {
			return typed
		}
		return html.EscapeString(typed)
	})
	root, err := html.Parse(strings.NewReader(kept))
	if err != nil {
		return model.OneLine(markup)
	}
	return model.OneLine(textIn(root))
}
