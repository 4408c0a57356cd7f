package body

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/views/markdown"
)

// FromHTML converts a page's content.
func FromHTML(markup string, note source.Noter) string { return convertHTML(markup, false, note) }

// FromTypedHTML is FromHTML for text in which an empty line starts a paragraph, as in WordPress's classic editor.
func FromTypedHTML(markup string, note source.Noter) string { return convertHTML(markup, true, note) }

var (
	codePattern = regexp.MustCompile(`(?is)(<pre\b[^>]*>)(.*?)(</pre>)|(<code\b[^>]*>)(.*?)(</code>)`)
	// rawPattern marks the code that a plug-in escapes only when it shows the page.
	rawPattern = regexp.MustCompile(`(?i)^<pre\b[^>]*(\slang=|brush:)[^>]*>\s*(<[^cs]|[^<\s])`)
)

func convertHTML(markup string, linesCount bool, note source.Noter) string {
	root, err := html.Parse(strings.NewReader(keepAngleBrackets(keepMentions(keepCode(markup)))))
	if err != nil {
		return AsCode(markup, model.Verbatim(err.Error()), note)
	}
	if linesCount {
		breakLines(root)
	}
	for _, node := range slices.Collect(root.Descendants()) {
		if node.Type == html.ElementNode && isInside(node, atom.Body) {
			adapt(node, note)
		}
	}
	converted, err := markdown.FromTree(root)
	if err != nil {
		return AsCode(markup, model.Verbatim(err.Error()), note)
	}
	for _, message := range converted.Notes {
		note(source.Note{Topic: model.TopicText, Typed: "<table", Message: message})
	}
	return converted.Markdown
}

// keepCode escapes the tags in code that are its subject, and not its colours.
func keepCode(markup string) string {
	styling := setOf("span code pre a b i em strong br font u mark div p sub sup kbd var")
	return codePattern.ReplaceAllStringFunc(markup, func(element string) string {
		part := codePattern.FindStringSubmatch(element)
		if part[1] == "" {
			part = part[3:]
		}
		if rawPattern.MatchString(element) {
			return part[1] + strings.ReplaceAll(part[2], "<", "&lt;") + part[3]
		}
		inner := tagPattern.ReplaceAllStringFunc(part[2], func(typed string) string {
			if t, _ := readTag(typed); styling[t.name] {
				return typed
			}
			return html.EscapeString(typed)
		})
		return part[1] + strings.NewReplacer("<?", "&lt;?", "<!", "&lt;!").Replace(inner) + part[3]
	})
}

// keepMentions escapes a tag that nothing closes, and that would take all the rest with it.
func keepMentions(markup string) string {
	for _, name := range []string{"script", "style", "textarea", "title"} {
		if !strings.Contains(strings.ToLower(markup), "</"+name) {
			markup = strings.ReplaceAll(markup, "<"+name+">", "&lt;"+name+">")
		}
	}
	return markup
}

var gapPattern = regexp.MustCompile(`[ \t]*\n[\s\x{a0}]*`)

var verbatimElements = []atom.Atom{atom.Pre, atom.Script, atom.Style, atom.Code}

func breakLines(root *html.Node) {
	isBlock := func(node *html.Node) bool {
		return node == nil || node.Type == html.ElementNode &&
			(wrappers[node.Data] || whole[node.Data] || alone[node.Data] ||
				slices.Contains(strings.Fields("blockquote pre h1 h2 h3 h4 h5 h6 address details"), node.Data))
	}
	for _, node := range slices.Collect(root.Descendants()) {
		if node.Type != html.TextNode || !strings.Contains(node.Data, "\n") || isInside(node, verbatimElements...) {
			continue
		}
		var parts []*html.Node
		gaps, lines := gapPattern.FindAllString(node.Data, -1), gapPattern.Split(node.Data, -1)
		for i, gap := range gaps {
			parts = append(parts, newText(lines[i]))
			opens := i == 0 && lines[0] == "" && isBlock(node.PrevSibling)
			closes := i == len(gaps)-1 && lines[i+1] == "" && isBlock(node.NextSibling)
			switch atEdge := opens || closes; {
			case atEdge:
				parts = append(parts, newText(" "))
			case strings.Count(gap, "\n") > 1:
				parts = append(parts, newElement(atom.Div))
			default:
				parts = append(parts, newElement(atom.Br))
			}
		}
		replace(node, append(parts, newText(lines[len(gaps)]))...)
	}
}

var (
	backgroundPattern = regexp.MustCompile(`background-image: *url\(["']?([^"')]+)`)
	unshownPattern    = regexp.MustCompile(`(?i)display: *none|visibility: *hidden`)
)

// textIfHidden also takes the mark away. Such a text was in the public page, and is most often a tab or an answer.
func textIfHidden(node *html.Node) string {
	hides := func(each html.Attribute) bool {
		return each.Key == "hidden" || each.Key == "style" && unshownPattern.MatchString(each.Val)
	}
	isContainer := node.DataAtom == atom.Div || node.DataAtom == atom.P || node.DataAtom == atom.Section
	if !isContainer || !slices.ContainsFunc(node.Attr, hides) {
		return ""
	}
	node.Attr = slices.DeleteFunc(node.Attr, hides)
	return textIn(node)
}

// adapt turns an element that the converter would drop, or misread, into those that it knows.
func adapt(node *html.Node, note source.Noter) {
	if words := source.Excerpt(textIfHidden(node)); words != "" {
		message := model.Say("This was in the old page, but not shown at first. It is shown now: %s", words)
		note(source.Note{
			Topic: model.TopicText, Typed: strings.TrimSuffix(words, "…"),
			Kept: strings.TrimSuffix(words, "…"), Message: message,
		})
	}
	switch background := backgroundPattern.FindStringSubmatch(attribute(node, "style")); {
	case background != nil && strings.Contains(attribute(node, "class"), "wp-block-cover"):
		image := newElement(atom.Img)
		withAttributes(image, "src", background[1])
		node.InsertBefore(newElement(atom.P, image), node.FirstChild)
	case hasClass(node, "wp-block-gallery", "gallery", "tiled-gallery", "wp-block-jetpack-tiled-gallery"):
		if len(findAll(node, atom.Img)) > 1 {
			wrapInBlock(node, openGallery)
		}
	case hasClass(node, "wp-block-embed__wrapper") && node.FirstChild == node.LastChild:
		replace(node, embedded(strings.TrimSpace(textIn(node)), "", note))
		return
	}
	switch node.DataAtom {
	case atom.Img:
		withAttributes(node, "src", cmp.Or(attribute(node, "data-src"), attribute(node, "src")))
	case atom.Figure:
		adaptFigure(node)
	case atom.Details:
		title := ""
		if summaries := findAll(node, atom.Summary); len(summaries) > 0 {
			title = textIn(summaries[0])
			remove(summaries[0])
		}
		wrapInBlock(node, openFold(title))
	case atom.Pre:
		adaptCode(node)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		keepAnchor(node)
	case atom.Dt:
		replace(node, newElement(atom.P, newElement(atom.Strong, slices.Collect(node.ChildNodes())...)))
	case atom.Dd, atom.Cite, atom.Figcaption:
		if node.DataAtom != atom.Cite || node.Parent.DataAtom == atom.Blockquote {
			node.DataAtom, node.Data = atom.Div, "div"
		}
	case atom.Caption:
		if table := node.Parent; table.Parent != nil {
			table.Parent.InsertBefore(newElement(atom.P, slices.Collect(node.ChildNodes())...), table)
			remove(node)
		}
	default:
		adaptEmbed(node, note)
	}
}

func wrapInBlock(node *html.Node, opening string) {
	if !isInside(node, atom.Table) {
		node.InsertBefore(newElement(atom.P, markdown.Syntax(opening)), node.FirstChild)
		node.AppendChild(newElement(atom.P, markdown.Syntax(closeBlock)))
	}
}

// adaptFigure makes a caption its image's title, unless it would lose a link by that.
func adaptFigure(figure *html.Node) {
	images, captions := findAll(figure, atom.Img), findAll(figure, atom.Figcaption)
	if len(images) != 1 || len(captions) != 1 || len(findAll(captions[0], atom.A, atom.Img)) > 0 {
		return
	}
	withAttributes(images[0], "title", model.OneLine(textIn(captions[0])))
	remove(captions[0])
}

var languagePattern = regexp.MustCompile(`(?:brush: *|lang:|lang(?:uage)?-)([\w+#-]+)`)

// adaptCode reads the language where WordPress's plug-ins put it.
func adaptCode(pre *html.Node) {
	name := cmp.Or(attribute(pre, "data-enlighter-language"), attribute(pre, "data-lang"), attribute(pre, "lang"))
	if match := languagePattern.FindStringSubmatch(attribute(pre, "class")); match != nil {
		name = match[1]
	}
	if name != "" {
		withAttributes(pre, "class", "language-"+name)
	}
}

var anchorPattern = regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,99}$`)

func keepAnchor(heading *html.Node) {
	id := attribute(heading, "id")
	for _, link := range findAll(heading, atom.A) {
		id = cmp.Or(id, attribute(link, "name"), attribute(link, "id"))
	}
	words := textIn(heading)
	isOwn := id != model.Slugify(words) && strings.TrimSpace(words) != ""
	if anchorPattern.MatchString(id) && isOwn && !isInside(heading, atom.Table) {
		heading.AppendChild(newText(" "))
		heading.AppendChild(markdown.Syntax("{#" + id + "}"))
	}
}
