package markdown

import (
	"bytes"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/imprint-cms/imprint/db/model"
)

// FromHTML is Paste without its notes.
func FromHTML(pasted string) (string, error) {
	converted, err := Paste(pasted)
	return converted.Markdown, err
}

// Converted is Markdown that was made from HTML, and what could not be kept as it was.
type Converted struct {
	Markdown string
	Notes    []model.Message
}

// Paste turns what Word, Google Docs or a web page put on the clipboard into Markdown.
func Paste(pasted string) (Converted, error) {
	root, err := html.Parse(strings.NewReader(pasted))
	if err != nil {
		return Converted{}, err
	}
	var notes []model.Message
	if dropUnaccepted(root) {
		notes = append(notes, model.Say("Comments, tracked deletions and hidden text were left out."))
	}
	pictures := 0
	for node := range root.Descendants() {
		if node.DataAtom == atom.Img {
			rename(node, atom.Span)
			pictures++
		}
	}
	if pictures > 0 {
		notes = append(notes, model.Say("Pictures were left out: %d. Add each with the Image button, or drag its file into the text.", pictures))
	}
	converted, err := FromTree(root)
	converted.Notes = append(notes, converted.Notes...)
	return converted, err
}

// FromTree converts a parsed page, with its images, and changes the tree as it does.
func FromTree(root *html.Node) (Converted, error) {
	var converted Converted
	if flattenInnerTables(root) {
		converted.Notes = append(converted.Notes, model.Say("A table cannot stand inside another, so the inner one became a line of text. Check it."))
	}
	keepFootnotes(root)
	nodes := slices.Collect(root.Descendants())
	for _, node := range nodes {
		keepSyntax(node)
		keepScript(node)
		keepAnchorText(node)
		gatherWordList(node)
		adoptNestedList(node)
	}
	nodes = slices.Collect(root.Descendants())
	for _, node := range nodes {
		simplify(node)
		putOnOneLine(node)
	}
	for _, node := range nodes {
		unwrapSpan(node)
	}
	convert := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false)),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(
			table.WithHeaderPromotion(true),
			table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal),
		),
	))
	convert.Register.RendererFor(syntaxElement, converter.TagTypeInline, renderSyntax, converter.PriorityStandard)
	convert.Register.RendererFor(footnoteElement, converter.TagTypeBlock, renderFootnote, converter.PriorityStandard)
	out, err := convert.ConvertNode(root)
	if !bytes.Contains(out, []byte("```")) { // Code keeps its lines.
		out = gapBeforeSublist.ReplaceAll(out, []byte("$1"))
	}
	converted.Markdown = string(out)
	return converted, err
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func style(node *html.Node) string {
	return strings.ToLower(strings.Join(strings.Fields(attribute(node, "style")), ""))
}

func rename(node *html.Node, to atom.Atom) { node.DataAtom, node.Data = to, to.String() }

func element(name atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: name, Data: name.String()}
}

func within(node *html.Node, names ...atom.Atom) bool {
	for ancestor := range node.Ancestors() {
		if slices.Contains(names, ancestor.DataAtom) {
			return true
		}
	}
	return false
}

// simplify turns formatting that is given as styles into elements, and drops what Markdown cannot hold.
func simplify(node *html.Node) {
	css := style(node)
	switch node.DataAtom {
	case atom.B: // Google Docs wraps the whole clipboard in one that is not bold.
		if notBoldPattern.MatchString(css) {
			rename(node, atom.Div)
		}
	case atom.Span:
		heading := within(node, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6)
		wrapChildren(node, atom.Strong, !heading && boldPattern.MatchString(css))
		wrapChildren(node, atom.Em, italicPattern.MatchString(css))
		wrapChildren(node, atom.Del, strings.Contains(css, "line-through"))
	case atom.A:
		target, err := url.Parse(attribute(node, "href"))
		if err != nil || target.String() == "" {
			rename(node, atom.Span)
		} else if target.Host == "www.google.com" && target.Path == "/url" {
			node.Attr = []html.Attribute{{Key: "href", Val: target.Query().Get("q")}}
		}
	}
	if node.Type == html.TextNode && strings.TrimSpace(node.Data) == "" {
		node.Data = strings.ReplaceAll(node.Data, "\u00a0", " ")
	}
}

// putOnOneLine flattens a block in a table cell, where it would cost the whole table, and a
// paragraph in a list item, which reads better without gaps.
func putOnOneLine(node *html.Node) {
	blocks := []atom.Atom{
		atom.P, atom.Br, atom.Div, atom.Hr, atom.Blockquote, atom.Pre, atom.Ul, atom.Ol, atom.Li,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
	}
	inCell := slices.Contains(blocks, node.DataAtom) && within(node, atom.Td, atom.Th)
	if inItem := node.DataAtom == atom.P && node.Parent.DataAtom == atom.Li; !inCell && !inItem {
		return
	}
	separate := func(with string, before *html.Node) {
		node.InsertBefore(&html.Node{Type: html.TextNode, Data: with}, before)
	}
	switch {
	case node.DataAtom == atom.Li && previousElement(node) != nil:
		separate("; ", node.FirstChild)
	case node.PrevSibling != nil:
		separate(" ", node.FirstChild)
	}
	if node.DataAtom != atom.Li && node.NextSibling != nil {
		separate(" ", nil)
	}
	rename(node, atom.Span)
}

// flattenInnerTables writes a table in a cell as "a, b; c, d". It reports whether there was one.
func flattenInnerTables(root *html.Node) (found bool) {
	separators := map[atom.Atom]string{
		atom.Table: " ", atom.Thead: "; ", atom.Tbody: "; ", atom.Tfoot: "; ", atom.Tr: "; ",
		atom.Td: ", ", atom.Th: ", ",
	}
	var inner []*html.Node
	for table := range root.Descendants() {
		if table.DataAtom == atom.Table && within(table, atom.Table) {
			inner = slices.AppendSeq(append(inner, table), table.Descendants())
		}
	}
	for _, node := range inner {
		separator, isPart := separators[node.DataAtom]
		if !isPart {
			continue
		}
		if node.DataAtom == atom.Table || previousElement(node) != nil {
			node.InsertBefore(&html.Node{Type: html.TextNode, Data: separator}, node.FirstChild)
		}
		if node.DataAtom == atom.Table {
			node.AppendChild(&html.Node{Type: html.TextNode, Data: " "})
		} else if node.DataAtom != atom.Td && node.DataAtom != atom.Th {
			dropBlanks(node)
		}
		rename(node, atom.Span)
	}
	return len(inner) > 0
}

func dropBlanks(node *html.Node) {
	for _, child := range slices.Collect(node.ChildNodes()) {
		if child.Type == html.TextNode && strings.TrimSpace(child.Data) == "" {
			node.RemoveChild(child)
		}
	}
}

// unwrapSpan lets the converter see that two bold runs touch, and join them.
func unwrapSpan(node *html.Node) {
	if node.DataAtom != atom.Span {
		return
	}
	for _, child := range slices.Collect(node.ChildNodes()) {
		node.RemoveChild(child)
		node.Parent.InsertBefore(child, node)
	}
	node.Parent.RemoveChild(node)
}

func wrapChildren(node *html.Node, name atom.Atom, wanted bool) {
	if !wanted {
		return
	}
	wrapper := element(name)
	for _, child := range slices.Collect(node.ChildNodes()) {
		node.RemoveChild(child)
		wrapper.AppendChild(child)
	}
	node.AppendChild(wrapper)
}

var (
	// These are anchored, because Word also writes mso-bidi-font-weight and the like, for other scripts.
	notBoldPattern   = regexp.MustCompile(`(^|;)font-weight:(normal|400)`)
	italicPattern    = regexp.MustCompile(`(^|;)font-style:italic`)
	boldPattern      = regexp.MustCompile(`(^|;)font-weight:(bold|[6-9]00)`)
	gapBeforeSublist = regexp.MustCompile(`\n +(\n +(-|\d+\.) )`)
)

func previousElement(node *html.Node) *html.Node {
	previous := node.PrevSibling
	for previous != nil && previous.Type != html.ElementNode {
		previous = previous.PrevSibling
	}
	return previous
}

func isList(node *html.Node) bool {
	return node != nil && (node.DataAtom == atom.Ul || node.DataAtom == atom.Ol)
}

// adoptNestedList moves a list that Google Docs put beside its item into it.
func adoptNestedList(node *html.Node) {
	if item := previousElement(node); isList(node) && isList(node.Parent) && item != nil && item.DataAtom == atom.Li {
		node.Parent.RemoveChild(node)
		item.AppendChild(node)
	}
}
