package body

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// Link is a link or an image in a body.
type Link struct {
	Address string
	// Text is as it was typed.
	Text    string
	IsImage bool
	// AroundImage marks a link that holds only an image.
	AroundImage bool
}

// Target is what a Link is to become.
type Target struct {
	// Address is empty if only its text is to stay.
	Address string
	Shown   bool
	// Words stand in for a text that is empty.
	Words string
	// Aside is an address that cannot be a link, to stand as code after the text.
	Aside string
}

// Relink gives each link and image a new target, beside its text. It drops the definitions of references.
func Relink(text string, target func(Link) Target) string {
	d := parse(ourParser, text)
	d.each(func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Link:
			d.relink(n, n.Destination, n.Title, n.Reference != nil, target)
		case *ast.Image:
			d.relink(n, n.Destination, n.Title, n.Reference != nil, target)
		case *ast.AutoLink:
			d.relinkBare(n, target)
		case *ast.LinkReferenceDefinition:
			lines, _ := linesOf(n)
			d.replace(lines.start, lines.end, "")
		}
	})
	return strings.TrimRight(d.edited(), " \n")
}

func unescape(typed []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(typed))))
}

func (d *document) relink(node ast.Node, address, title []byte, byReference bool, targetOf func(Link) Target) {
	attribute, _ := node.AttributeString(tailAttribute)
	tail, start, opening := attribute.(span), node.Pos(), "["
	if node.Kind() == ast.KindImage {
		opening = "!["
	}
	isOutside := start < 0 || start+len(opening) > tail.start || tail.end > len(d.text)
	if isOutside || !strings.HasPrefix(d.text[start:], opening) {
		return
	}
	link := Link{
		Address: unescape(address), Text: d.text[start+len(opening) : tail.start],
		IsImage: node.Kind() == ast.KindImage,
	}
	link.AroundImage = !link.IsImage && node.ChildCount() == 1 && node.FirstChild().Kind() == ast.KindImage
	target := targetOf(link)
	words := ""
	if strings.TrimSpace(link.Text) == "" {
		words = markdown.Escape(target.Words)
	}
	inLink := node.Parent().Kind() == ast.KindLink || node.Parent().Kind() == ast.KindImage
	if target.Address == "" && link.Address != "" || inLink && !target.Shown {
		d.replace(start, start+len(opening), words)
		caption := ""
		if link.IsImage && len(title) > 0 && unescape(title) != link.Text {
			caption = " *" + markdown.Escape(unescape(title)) + "*"
		}
		if target.Aside != "" && target.Aside != link.Text {
			caption += " (" + asCode(target.Aside) + ")"
		}
		d.replace(tail.start, tail.end, caption)
		return
	}
	d.replace(start, start+len(opening), map[bool]string{true: "![", false: "["}[target.Shown]+words)
	if link.IsImage && !target.Shown && len(title) > 0 && unescape(title) != link.Text {
		d.replace(tail.start, tail.end, "]("+model.EscapeURL(target.Address)+") *"+markdown.Escape(unescape(title))+"*")
	} else if target.Address != link.Address || byReference {
		d.replace(tail.start, tail.end, "]("+model.EscapeURL(target.Address)+quoted(unescape(title))+")")
	}
}

func asCode(address string) string {
	return "`" + strings.NewReplacer("`", "%60", "|", "%7C", "\n", "%0A").Replace(address) + "`"
}

func quoted(title string) string {
	title = model.OneLine(title)
	if title == "" {
		return ""
	}
	if html.UnescapeString(title) != title {
		title = strings.ReplaceAll(title, "&", "&amp;")
	}
	return ` "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "|", "&#124;", "`", "&#96;").Replace(title) + `"`
}

// relinkBare is for an address in angle brackets, which std::vector in them is too.
func (d *document) relinkBare(link *ast.AutoLink, targetOf func(Link) Target) {
	start := link.Pos()
	if link.AutoLinkType == ast.AutoLinkEmail || start < 0 || start >= len(d.text) || d.text[start] != '<' {
		return
	}
	address, _, _ := strings.Cut(d.text[start+1:], ">")
	end := start + len(address) + len("<>")
	isContact := strings.HasPrefix(address, "mailto:") || strings.HasPrefix(address, "tel:")
	if !strings.Contains(address, "://") && !isContact {
		d.replace(start, start, `\`)
		return
	}
	switch target := targetOf(Link{Address: address, Text: address}); target.Address {
	case address:
	case "":
		d.replace(start, end, asCode(address))
	default:
		d.replace(start, end, markdown.LinkTo(address, target.Address))
	}
}

// CanLink reports whether a body may link to an address of another site.
func CanLink(address string) bool {
	rendered, err := Render("[text](" + model.EscapeURL(address) + ")")
	if err != nil || len(rendered.Links) != 1 || rendered.Links[0].URL == nil {
		return false
	}
	target := rendered.Links[0].URL
	isOtherScheme := target.Opaque != "" && !strings.HasPrefix(target.Scheme, "http")
	return target.Host != ownHost && (target.Host != "" || isOtherScheme)
}

// Anchors lists the places in a text that a link can lead to.
func Anchors(text string) []string {
	rendered, _ := Render(strings.ReplaceAll(text, ownMark, "")) // Then it has none.
	return rendered.Anchors
}
