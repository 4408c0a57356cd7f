// Package formtest fills in a screen's forms as a browser without scripts would, so that a test
// sends only what the screen offered.
package formtest

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Form is a form with one of its buttons pressed.
type Form struct {
	Action string
	Fields url.Values
	// Boxes holds the value of every checkbox that can be ticked, by name.
	Boxes url.Values
}

// Press finds the first button whose text starts with a label.
func Press(screen, label string) (Form, bool) {
	root, err := html.Parse(strings.NewReader(screen))
	if err != nil {
		return Form{}, false
	}
	for node := range root.Descendants() {
		isButton := node.Type == html.ElementNode && node.Data == "button"
		if !isButton || has(node, "disabled") || !strings.HasPrefix(strings.TrimSpace(text(node)), label) {
			continue
		}
		if owner := ownerOf(root, node); owner != nil {
			return submit(root, owner, node), true
		}
	}
	return Form{}, false
}

// Tick ticks or unticks the boxes of a name whose values start with a prefix.
func (f Form) Tick(name, prefix string, ticked bool) Form {
	hasPrefix := func(value string) bool { return strings.HasPrefix(value, prefix) }
	f.Fields[name] = slices.DeleteFunc(f.Fields[name], hasPrefix)
	for _, value := range f.Boxes[name] {
		if ticked && hasPrefix(value) {
			f.Fields.Add(name, value)
		}
	}
	return f
}

// Set types over a field, or chooses a radio button.
func (f Form) Set(name, value string) Form {
	f.Fields.Set(name, value)
	return f
}

func submit(root, owner, button *html.Node) Form {
	form := Form{
		Action: cmp.Or(attribute(button, "formaction"), attribute(owner, "action")),
		Fields: url.Values{},
		Boxes:  url.Values{},
	}
	for node := range root.Descendants() {
		name := attribute(node, "name")
		if name == "" || has(node, "disabled") || enclosing(node, "template") != nil || ownerOf(root, node) != owner {
			continue
		}
		switch kind := attribute(node, "type"); {
		case node.Data == "button" && node != button:
		case node.Data == "textarea":
			form.Fields.Add(name, text(node))
		case node.Data == "select":
			form.Fields.Add(name, chosen(node))
		case kind != "checkbox" && kind != "radio" || has(node, "checked"):
			form.Fields.Add(name, attribute(node, "value"))
		}
		if attribute(node, "type") == "checkbox" {
			form.Boxes.Add(name, attribute(node, "value"))
		}
	}
	return form
}

func chosen(list *html.Node) string {
	option := list.FirstChild
	for each := range list.ChildNodes() {
		if has(each, "selected") {
			option = each
		}
	}
	return attribute(option, "value")
}

func ownerOf(root, control *html.Node) *html.Node {
	if id := attribute(control, "form"); id != "" {
		for node := range root.Descendants() {
			if attribute(node, "id") == id {
				return node
			}
		}
	}
	return enclosing(control, "form")
}

func enclosing(node *html.Node, element string) *html.Node {
	for ancestor := range node.Ancestors() {
		if ancestor.Data == element {
			return ancestor
		}
	}
	return nil
}

func has(node *html.Node, name string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func text(node *html.Node) string {
	var all strings.Builder
	for each := range node.Descendants() {
		if each.Type == html.TextNode {
			all.WriteString(each.Data)
		}
	}
	return all.String()
}
