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
)

// adaptEmbed keeps what a page showed from elsewhere as a link to it.
func adaptEmbed(node *html.Node, note source.Noter) {
	address := cmp.Or(attribute(node, "src"), attribute(node, "data"))
	title := cmp.Or(attribute(node, "title"), attribute(node, "aria-label"))
	lost := func(message model.Message) {
		note(source.Note{Topic: model.TopicEmbed, Typed: "<" + node.Data, Message: message})
	}
	switch node.DataAtom {
	case atom.Video, atom.Audio:
		for _, each := range findAll(node, atom.Source) {
			address = cmp.Or(address, attribute(each, "src"))
		}
		// Whether it can be shown is known only once its file has been found.
		replace(node, withAttributes(newElement(atom.Img), "src", address, "alt", title))
	case atom.Iframe, atom.Embed, atom.Object:
		for _, each := range findAll(node, atom.Embed) {
			address = cmp.Or(address, attribute(each, "src"))
		}
		replace(node, embedded(address, title, note))
	case atom.Script:
		if page, known := pageOfScript(address); known {
			replace(node, embedded(page, "", note))
		} else {
			lost(model.Say("A script was left out: %s", source.Excerpt(cmp.Or(address, textOfScript(node)))))
		}
	case atom.Form:
		lost(model.Say("A form was left out, and only its words are kept. The contact page has a form of its own."))
		node.DataAtom, node.Data = atom.Div, "div"
	case atom.Svg, atom.Canvas:
		if node.FirstChild != nil && attribute(node, "aria-hidden") != "true" {
			lost(model.Say("A drawing in the page's own code was left out. Add it as a PNG image."))
		}
		remove(node)
	case atom.Noscript:
		remove(node)
	case atom.Button, atom.Label, atom.Option:
		children := slices.Collect(node.ChildNodes())
		replace(node, slices.Concat([]*html.Node{newText(" ")}, children, []*html.Node{newText(" ")})...)
	}
}

func textOfScript(script *html.Node) string {
	if script.FirstChild == nil {
		return ""
	}
	return script.FirstChild.Data
}

var (
	scriptPattern = regexp.MustCompile(`^(?:https?:)?//((?:gist\.github\.com|asciinema\.org)/.+)\.js(\?.*)?$`)
	players       = map[*regexp.Regexp]string{
		regexp.MustCompile(`^https://(?:www\.)?youtube(?:-nocookie)?\.com/(?:embed|v)/([\w-]{11}).*`): "https://www.youtube.com/watch?v=$1",

		regexp.MustCompile(`^https://player\.vimeo\.com/video/(\d+).*`): "https://vimeo.com/$1",
	}
)

func pageOfScript(address string) (string, bool) {
	return scriptPattern.ReplaceAllString(address, "https://$1"), scriptPattern.MatchString(address)
}

// SayEmbedded is the note for what has become a link.
func SayEmbedded(address string) model.Message {
	return model.Say("%s was shown inside the page, and is now a link.", source.Excerpt(address))
}

func embedded(address, title string, note source.Noter) *html.Node {
	typed := address
	if address == "" {
		note(source.Note{Topic: model.TopicEmbed, Message: model.Say("Embedded content with no address was left out.")})
		return newText(title)
	}
	if strings.HasPrefix(address, "//") {
		address = "https:" + address
	}
	for player, page := range players {
		address = player.ReplaceAllString(address, page)
	}
	note(source.Note{
		Topic: model.TopicEmbed, Typed: typed, Kept: model.EscapeURL(address),
		Message: SayEmbedded(address),
	})
	return newElement(atom.P, withAttributes(newElement(atom.A, newText(cmp.Or(title, address))), "href", address))
}
