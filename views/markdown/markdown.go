// Package markdown turns what staff type into a page's HTML and its mirror.
//
// It is CommonMark with tables and strikethrough, and without raw HTML: a body that shows
// <script> means it as text.
package markdown

import (
	"bytes"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/imprint-cms/imprint/db/model"
)

// Page is where a body is shown.
type Page struct {
	// URL is absolute. Relative links are resolved against it.
	URL *url.URL
	// Prefix goes in front of the site's own paths in HTML, to keep a preview inside itself.
	Prefix string
	// Anchors are the ids that the page uses outside the body.
	Anchors []string
	// Image finds a library image by its name. It may be nil.
	Image func(name string) (Image, bool)
}

// Image is a library image, ready to show.
type Image struct {
	Path, SrcSet, Alt string
	Width, Height     int
}

// Outline is what a body holds that other pages and the checks care about.
type Outline struct {
	Headings []Heading
	Links    []Link
}

// Heading is a heading with its anchor.
type Heading struct {
	Level        int
	Anchor, Text string
}

// Link is a link or an image.
type Link struct {
	Typed string
	// URL is absolute, or nil if the target is malformed or of a kind that could run a script.
	URL     *url.URL
	IsImage bool
}

// Document is a rendered body.
type Document struct {
	Outline
	HTML string
	// Mirror is the Markdown as typed, but for absolute, inline links and escaped HTML.
	Mirror string
}

// Render renders a body. Its error is a model.Message that names the limit that was passed.
func Render(body string, page Page) (Document, error) {
	if body == "" {
		return Document{}, nil
	}
	source := []byte(body)
	root, err := parse(source)
	if err != nil {
		return Document{}, err
	}
	w := walker{source: source, page: page, anchors: map[string]int{}}
	for _, anchor := range page.Anchors {
		w.anchors[anchor] = 1
	}
	if err := ast.Walk(root, w.visit); err != nil {
		return Document{}, err
	}
	html, err := renderHTML(source, root)
	if err != nil {
		return Document{}, err
	}
	return Document{Outline: w.outline, HTML: html, Mirror: w.mirror(root)}, nil
}

// walker makes one pass over the tree. It prepares the nodes for HTML, and collects the outline
// and the edits that turn the source into the mirror.
type walker struct {
	source  []byte
	page    Page
	outline Outline
	anchors map[string]int
	edits   []edit
	depth   int
	// linkBytes bounds what one long reference, used many times, can expand to.
	linkBytes int
}

func (w *walker) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if node.Type() == ast.TypeInline && node.HasChildren() {
		if w.depth--; entering {
			w.depth += 2
		}
	}
	switch {
	case w.depth > model.MaxNesting:
		return ast.WalkStop, tooDeep(model.MaxNesting)
	case w.linkBytes > model.MaxRenderedBytes:
		return ast.WalkStop, tooLarge()
	case !entering:
		return ast.WalkContinue, nil
	}
	switch n := node.(type) {
	case *ast.CodeSpan:
		unescapePipes(n, w.source)
		return ast.WalkSkipChildren, nil
	case *ast.Text:
		w.escapeTags(n)
	case *ast.Heading:
		w.heading(n)
	case *ast.Link:
		w.link(n)
	case *ast.AutoLink:
		w.autoLink(n)
	case *ast.Image:
		w.image(n)
	case *ast.LinkReferenceDefinition:
		w.dropDefinition(n)
	}
	return ast.WalkContinue, nil
}

func (w *walker) heading(n *ast.Heading) {
	if n.Level == 1 { // The page's title is its one top heading.
		n.Level = 2
		w.demote(n)
	}
	text := plainText(n, w.source)
	words := strings.Split(text, "_")
	for i := range words {
		words[i] = model.Slugify(words[i])
	}
	stem := strings.Join(words, "_")
	if stem == "" {
		stem = "section"
	}
	anchor := stem
	for w.anchors[anchor] > 0 {
		w.anchors[stem]++
		anchor = stem + "-" + strconv.Itoa(w.anchors[stem])
	}
	w.anchors[anchor] = 1
	n.SetAttributeString("id", []byte(anchor))
	w.outline.Headings = append(w.outline.Headings, Heading{Level: n.Level, Anchor: anchor, Text: text})
}

func plainText(node ast.Node, source []byte) string {
	var text strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		switch n := child.(type) {
		case *ast.Text:
			if n.IsRaw() {
				text.Write(n.Value(source))
			} else {
				text.WriteString(unescape(n.Value(source)))
			}
			if n.SoftLineBreak() {
				text.WriteByte(' ')
			}
		case *ast.AutoLink:
			text.Write(n.Label(source))
		default:
			text.WriteString(plainText(n, source))
		}
	}
	return text.String()
}

var escapePattern = regexp.MustCompile(`\\[[:punct:]]|&#?[A-Za-z0-9]+;`)

// unescape makes one pass, so that what an escape stands for is never read as another.
func unescape(typed []byte) string {
	if !bytes.ContainsAny(typed, `\&`) {
		return string(typed)
	}
	return string(escapePattern.ReplaceAllFunc(typed, func(escape []byte) []byte {
		if escape[0] == '\\' {
			return escape[1:]
		}
		return util.ResolveEntityNames(util.ResolveNumericReferences(escape))
	}))
}
