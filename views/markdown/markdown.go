// Package markdown turns what staff type into a page's HTML and its mirror.
//
// It is CommonMark with the additions in docs/writing.md, and without raw HTML: a body that shows
// <script> means it as text.
package markdown

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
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
	// Media finds a file of the site by its path, such as /files/demo.mp4. It may be nil.
	Media func(path string) (mediaType string, found bool)
	Words Words
	// Fill writes what a block takes from the content. It may be nil.
	Fill func(model.Directive, Place) Filled
	// Sections parts the body into sections, for a page that is made of them.
	Sections bool
	// PlainCode leaves code without highlighting, for readers that lack the stylesheet.
	PlainCode bool

	// wordsOnly leaves out what the author did not write, such as labels and footnotes' numbers.
	wordsOnly bool
}

// Image is a library image, ready to show.
type Image struct {
	Path, SrcSet, Alt string
	Width, Height     int
	// Decorative gives the image an empty alt text, unless the body gives its own.
	Decorative bool
	// Zoom links the image to Path, unless it stands in a link already.
	Zoom bool
}

// Outline is what a body holds that other pages and the checks care about.
type Outline struct {
	Headings []Heading
	Links    []Link
	// Faults say how to fix the blocks that are written wrongly.
	Faults []Fault
	// Doubts are the lines that will be published otherwise than their author may think.
	Doubts []Fault
}

// Fault is a line as it was typed, and how to fix it.
type Fault struct {
	Typed string
	Fix   model.Message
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
	// Bare marks an address that was typed as plain text.
	Bare bool
	// HasAlt marks an image whose alt text the body gives.
	HasAlt bool
	// NoText marks a link with nothing between its brackets.
	NoText bool
}

// Document is a rendered body.
type Document struct {
	Outline
	HTML string
	// Actions is the HTML of a buttons block that opens a page of sections. It belongs in the page's header.
	Actions string
	// Mirror is the Markdown as typed, but for absolute, inline links and escaped HTML.
	Mirror string
	// Anchors are all the ids in HTML. Add them to Page.Anchors for the page's next body.
	Anchors []string
	// HasCode reports whether the body has a code block.
	HasCode   bool
	Questions []Question
}

// Render renders a body. Its error is a model.Message that names the limit that was passed.
func Render(body string, page Page) (Document, error) {
	if body == "" {
		return Document{}, nil
	}
	page.Words = page.Words.orEnglish()
	w := walker{source: []byte(body), page: page, anchors: map[string]int{}}
	document, err := w.render()
	if err != nil && w.highlighted > 0 { // Colours must not be what takes a body past the limit.
		page.PlainCode = true
		return Render(body, page)
	}
	return document, err
}

func (w *walker) render() (Document, error) {
	root, err := parse(w.source)
	if err != nil {
		return Document{}, err
	}
	for _, anchor := range w.page.Anchors {
		w.anchors[anchor] = 1
	}
	w.doubtFrontMatter()
	w.takeFootnotes(root)
	w.reserveAnchors(root)
	w.readBlocks(root)
	lastTyped := root.LastChild()
	nestBlocks(root)
	hasActions := w.page.Sections && isActions(root.FirstChild())
	if w.page.Sections {
		divide(root, hasActions)
	}
	if err := ast.Walk(root, w.visit); err != nil {
		return Document{}, err
	}
	if err := w.walkFootnotes(); err != nil {
		return Document{}, err
	}
	mirror := w.mirror(lastTyped)
	w.listFootnotes(root)
	w.placeMarkup()
	document := Document{
		Outline: w.outline, Mirror: mirror, Anchors: w.ids, HasCode: w.hasCode,
		Questions: w.questions(),
	}
	if hasActions {
		document.Actions, err = renderHTML(w.source, root.FirstChild())
		if err != nil {
			return Document{}, err
		}
		root.RemoveChild(root, root.FirstChild())
	}
	document.HTML, err = renderHTML(w.source, root)
	if err != nil {
		return Document{}, err
	}
	return document, nil
}

// walker makes one pass over the tree. It prepares the nodes for HTML, and collects the outline
// and the edits that turn the source into the mirror.
type walker struct {
	source  []byte
	page    Page
	outline Outline
	anchors map[string]int
	ids     []string
	edits   []edit
	// guards are edits that the mirror gets only if it would be misread without them.
	guards  []edit
	swaps   []swap
	notes   footnotes
	answers []answer
	depth   int

	hasCode bool
	// highlighted counts the bytes of code that have been given colours.
	highlighted int
	// linkBytes bounds what one long reference, used many times, can expand to.
	linkBytes int
	// markupBytes stops the walk before it has written more HTML than a page may hold.
	markupBytes int
}

func (w *walker) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if node.Type() == ast.TypeInline && node.HasChildren() {
		w.depth--
		if entering {
			w.depth += 2
		}
	}
	switch {
	case w.depth > model.MaxNesting:
		return ast.WalkStop, tooDeep(model.MaxNesting)
	case max(w.linkBytes, w.markupBytes) > model.MaxRenderedBytes:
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
		w.guardBrackets(n)
		w.doubtComment(n)
	case *tableast.TableRow:
		w.doubtRow(n)
	case *ast.CodeBlock:
		w.hasCode = true
	case *ast.FencedCodeBlock:
		w.hasCode = true
		w.highlight(n)
	case *directive:
		w.block(n)
	case *ast.Blockquote:
		w.callout(n)
	case *taskBox:
		w.task(n)
	case *footnoteUse:
		w.useFootnote(n)
	case *bareURL:
		w.bareURL(n)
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
		case *bareURL:
			text.WriteString(n.address)
		case *footnoteUse:
			if insideLink(n) {
				text.Write(n.typed.Value(source))
			}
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
