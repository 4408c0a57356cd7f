package editor_test

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

var pageURL = &url.URL{Scheme: "https", Host: "site.example", Path: "/en/page/"}

// publishedMeaning renders a body as a publish does. It is not sound if that finds a mistake in a block.
func publishedMeaning(t *testing.T, body string) (meaning string, sound bool) {
	t.Helper()
	document, err := markdown.Render(body, markdown.Page{
		URL: pageURL, PlainCode: true,
		Image: func(name string) (markdown.Image, bool) { return markdown.Image{Path: model.ImagePrefix + name}, true },
		Fill: func(d model.Directive, _ markdown.Place) markdown.Filled {
			if d.Block.Wraps {
				return markdown.Filled{}
			}
			return markdown.Filled{HTML: "<p>" + d.Block.Name + "</p>"}
		},
	})
	return meaningOf(t, document.HTML), err == nil && len(document.Faults) == 0
}

var (
	// A paragraph's end is ¶, and a line's ↵. Neither means anything beside a block's edge, or at a paragraph's.
	spaceAtBreak = regexp.MustCompile(` *↵ *`)
	paragraphEnd = regexp.MustCompile(`[ ↵]*¶[ ↵¶]*`)
	// In a list, the server empties a line of code that is all spaces.
	spaceAtLineEnd = regexp.MustCompile(`[ \t\n]+$|[ \t]+(\n)`)
	// Like an empty paragraph, an empty item at the end of a list is only a place to type in.
	emptyList = regexp.MustCompile(`⟦(ul|ol \d+)⟦⟧`)
	blockEdge = regexp.MustCompile(`[ ↵¶]*([⟦⟧])[ ↵¶]*`)
)

// meaningOf spells out a page's blocks, and the style of each of its characters.
func meaningOf(t *testing.T, page string) string {
	t.Helper()
	root, err := html.Parse(strings.NewReader("<body>" + page))
	if err != nil {
		t.Fatal(err)
	}
	var m meaning
	m.read(root, nil, false)
	text := spaceAtBreak.ReplaceAllString(model.OneLine(m.String()), "↵")
	for before := ""; before != text; {
		before = text
		text = blockEdge.ReplaceAllString(paragraphEnd.ReplaceAllString(text, "¶"), "$1")
		text = emptyList.ReplaceAllString(strings.ReplaceAll(text, "⟦li⟦⟧⟧", "⟧"), "¶")
	}
	return strings.Trim(text, "¶ ")
}

type meaning struct {
	strings.Builder
	style string
}

func attribute(node *html.Node, name string) (value string, has bool) {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func value(node *html.Node, name string) string {
	value, _ := attribute(node, name)
	return value
}

func (m *meaning) write(text string, styles []string) {
	style := strings.Join(slices.Compact(slices.Sorted(slices.Values(styles))), ",")
	for _, r := range text {
		if !unicode.IsSpace(r) && style != m.style {
			m.style = style
			m.WriteString("‹" + style + "›")
		}
		m.WriteRune(r)
	}
}

func (m *meaning) read(node *html.Node, styles []string, inBlock bool) {
	class, before, after := value(node, "class"), "", ""
	block := func(name string) { before, after = "⟦"+name+"⟦", "⟧" }
	switch tag := node.Data; {
	case node.Type == html.TextNode:
		m.write(node.Data, styles)
	case class == "callout-title" || class == "footnotes-title" || class == "footnote-back" || tag == "figcaption":
		return
	case class == "footnote-ref":
		m.write("note "+textIn(node), styles)
		return
	case tag == "pre":
		fmt.Fprintf(&m.Builder, "⟦%s %q⟧", value(node.FirstChild, "class"), spaceAtLineEnd.ReplaceAllString(textIn(node), "$1"))
		return
	case tag == "img":
		title := value(node, "title")
		if node.Parent.Data == "figure" {
			title = textIn(node.Parent)
		}
		picture := fmt.Sprintf("image(%s,%s,%s)", value(node, "src"), value(node, "alt"), title)
		if inBlock { // A gallery gives each image a paragraph.
			m.WriteString("¶")
			after = "¶"
		}
		m.write(picture, styles)
	case tag == "a":
		target, err := pageURL.Parse(model.EscapeURL(value(node, "href")))
		if err == nil && slices.Contains([]string{"http", "https", "mailto", "tel"}, target.Scheme) {
			styles = append(styles, target.String()+" "+value(node, "title"))
		}
	case slices.Contains([]string{"strong", "em", "del", "code"}, tag):
		styles = append(styles, tag)
	case tag == "br":
		before = "↵"
	case tag == "input":
		_, done := attribute(node, "checked")
		block(fmt.Sprint("task ", done))
	case inBlock && (class == "number" || len(tag) == 2 && tag[0] == 'h' && tag != "hr"): // A block chooses its entries' level.
		block("heading")
	case strings.HasPrefix(class, "block"):
		block("block")
		inBlock = true
	case strings.HasPrefix(class, "callout"):
		block(class)
	case tag == "ol":
		block("ol " + cmp.Or(value(node, "start"), "1"))
	case (tag == "td" || tag == "th") && strings.TrimSpace(textIn(node)) == "": // A cell that a short row gains has no alignment.
		block("cell")
	case tag == "td" || tag == "th":
		block("cell " + value(node, "align"))
	case tag == "p" || tag == "figure" || tag == "summary":
		before, after = "¶", "¶"
	case slices.Contains([]string{"h2", "h3", "h4", "h5", "h6", "hr", "ul", "li", "blockquote", "table", "tr"}, tag):
		block(tag)
	}
	m.WriteString(before)
	for child := range node.ChildNodes() {
		m.read(child, styles, inBlock)
	}
	m.WriteString(after)
}

func textIn(node *html.Node) string {
	var text strings.Builder
	for each := range node.Descendants() {
		if each.Type == html.TextNode {
			text.WriteString(each.Data)
		}
	}
	return text.String()
}
