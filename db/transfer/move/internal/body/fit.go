package body

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/views/markdown"
)

const ownHost = "moved.invalid"

// Render reads a body as the site will, without what it takes from other items.
func Render(text string) (markdown.Document, error) {
	address := &url.URL{Scheme: "https", Host: ownHost, Path: "/"}
	return markdown.Render(text, markdown.Page{URL: address, PlainCode: true})
}

// Fit makes a body one that can be published. It leaves a link only if checked is true of it.
func Fit(text string, checked func(address string) bool, note source.Noter) string {
	text = withoutGaps(settleBlocks(escapeDirectives(text)))
	if markdown.RefusedAt(text) != "" {
		text = breakParagraphs(text, note)
	}
	why := faultOf(text, checked)
	if why.IsZero() {
		return text
	}
	// Taking a link apart can make one of the brackets around it.
	unlinked := Relink(text, func(link Link) Target {
		if checked(link.Address) {
			return Target{Address: link.Address, Shown: link.IsImage}
		}
		return Target{}
	})
	if faultOf(unlinked, checked).IsZero() {
		return unlinked
	}
	return AsCode(text, why, note)
}

func faultOf(text string, checked func(string) bool) model.Message {
	rendered, err := Render(text)
	switch {
	case err != nil:
		return model.MessageOf(err)
	case len(rendered.Faults) > 0:
		return rendered.Faults[0].Fix
	}
	for _, link := range rendered.Links {
		isMail := link.URL != nil && link.URL.Scheme == "mailto" && !link.IsImage
		if !link.Bare && !isMail && !checked(link.Typed) {
			return model.Say("The link %s could not be followed.", source.Excerpt(link.Typed))
		}
	}
	return model.Message{}
}

// AsCode is the last resort, which keeps every word.
func AsCode(text string, why model.Message, note source.Noter) string {
	note(source.Note{
		Topic:   model.TopicText,
		Message: model.Say("This text could not be converted, so it is shown as it was written. %v", why),
	})
	fence := "````"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + strings.ReplaceAll(text, ownMark, "") + "\n" + fence
}

var directivePattern = regexp.MustCompile(`(?m)^([ \t>*+-]|\d+[.)] )*(::.*)`)

// escapeDirectives keeps a line text that was text on the old site.
func escapeDirectives(text string) string {
	if !strings.Contains(text, "::") {
		return text
	}
	d := parse(ourParser, text)
	code := d.code()
	for _, match := range directivePattern.FindAllStringSubmatchIndex(text, -1) {
		typed := text[match[4]:match[5]]
		_, isBlock := model.ReadDirective(typed)
		if (isBlock || strings.HasPrefix(typed, ":::")) && !code.Has(match[4]) {
			d.replace(match[4], match[4], `\`)
		}
	}
	return d.edited()
}

var gapsPattern = regexp.MustCompile(`\n(?:[ \t]*\n){2,}|\n[ \t]+\n`)

// withoutGaps closes those that were left where something has been taken out.
func withoutGaps(text string) string {
	d := parse(ourParser, text)
	code := d.code()
	for _, gap := range gapsPattern.FindAllStringIndex(text, -1) {
		if !code.Has(gap[0]+1) && !code.Has(gap[1]-1) {
			d.replace(gap[0], gap[1], "\n\n")
		}
	}
	return d.edited()
}

func breakParagraphs(text string, note source.Noter) string {
	const most = model.MaxParagraphBytes * 9 / 10
	d := parse(ourParser, text)
	d.each(func(node ast.Node) {
		lines, found := linesOf(node)
		isParagraph := node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock
		if !found || !isParagraph || lines.end-lines.start <= model.MaxParagraphBytes ||
			rulePattern.MatchString(text[lines.start:lines.end]) {
			return
		}
		opening := source.Excerpt(text[lines.start:d.lineEnd(lines.start)])
		message := model.Say("A paragraph was over the limit of %d KB, and is now several: %s",
			model.MaxParagraphBytes>>10, opening)
		words := strings.TrimSuffix(opening, "…")
		note(source.Note{Topic: model.TopicText, Typed: words, Kept: words, Message: message})
		margin := "\n" + d.margin(lines.start)
		for at := lines.start; lines.end-at > most; {
			at += cutWithin(text[at:at+most], "\n", ". ", " ")
			d.replace(at, at, margin+margin)
		}
	})
	return d.edited()
}

// cutWithin is the place after the last of the best separator that a text has in its second half.
func cutWithin(text string, separators ...string) int {
	for _, separator := range separators {
		if at := strings.LastIndex(text, separator); at > len(text)/2 {
			return at + len(separator)
		}
	}
	return len(strings.ToValidUTF8(text, ""))
}
