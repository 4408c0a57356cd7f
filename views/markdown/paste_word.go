package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	// These are the marks of Word, on the desktop and in a browser, and of Google Docs.
	unacceptedStylePattern = regexp.MustCompile(`(^|;)(mso-element:comment|mso-special-character:comment|mso-hide:all|display:none)`)
	unacceptedClassPattern = regexp.MustCompile(`(?i)\b(msoDel|msoComment\w*|msocom(anchor|txt|off)|TrackChangeTextDeletion\w*)\b`)
	commentLinkPattern     = regexp.MustCompile(`^#(_msocom_|cmnt)\d+$`)
	commentBackPattern     = regexp.MustCompile(`^#cmnt_ref\d+$`)

	wordLevelPattern = regexp.MustCompile(`mso-list:l\d+level(\d)`)
	numberedPattern  = regexp.MustCompile(`^\(?(?:\d+\.)*?([0-9A-Za-z]+)(?:[.)]$|\.\d+$)`)
)

// dropUnaccepted removes comments, deletions that were tracked, and hidden text. It reports whether there were any.
func dropUnaccepted(root *html.Node) (dropped bool) {
	for _, node := range slices.Collect(root.Descendants()) {
		link := attribute(node, "href")
		switch {
		case commentBackPattern.MatchString(link):
			node = commentAround(node)
		case unacceptedStylePattern.MatchString(style(node)),
			unacceptedClassPattern.MatchString(attribute(node, "class")):
		case commentLinkPattern.MatchString(link):
		case node.DataAtom == atom.Del && strings.HasPrefix(attribute(node, "cite"), "mailto:"):
		default:
			continue
		}
		dropped = dropped || strings.TrimSpace(wordsIn(node)) != ""
		detach(node)
	}
	return dropped
}

func commentAround(link *html.Node) *html.Node {
	paragraph := link.Parent
	if paragraph == nil || paragraph.DataAtom != atom.P {
		return link
	}
	if box := paragraph.Parent; box != nil && box.DataAtom == atom.Div && previousElement(paragraph) == nil {
		return box
	}
	return paragraph
}

func wordsIn(node *html.Node) string {
	var words strings.Builder
	for each := range node.Descendants() {
		if each.Type == html.TextNode {
			words.WriteString(each.Data)
		}
	}
	return words.String()
}

// gatherWordList moves a paragraph that Word styled as a list item into a real list.
func gatherWordList(node *html.Node) {
	match := wordLevelPattern.FindStringSubmatch(style(node))
	if match == nil || node.DataAtom != atom.P {
		return
	}
	fresh := takeWordMarker(node)
	level, _ := strconv.Atoi(match[1])
	list := previousElement(node)
	if !isList(list) || level == 1 && list.DataAtom != fresh.DataAtom {
		list = fresh
		node.Parent.InsertBefore(list, node)
	}
	for ; level > 1 && list.LastChild != nil; level-- {
		item := list.LastChild
		if !isList(item.LastChild) {
			item.AppendChild(fresh)
		}
		list = item.LastChild
	}
	node.Parent.RemoveChild(node)
	rename(node, atom.Li)
	list.AppendChild(node)
}

// takeWordMarker removes the bullet or number that Word wrote out as text, and returns a list that would start with it.
func takeWordMarker(paragraph *html.Node) *html.Node {
	for node := range paragraph.Descendants() {
		if !strings.Contains(style(node), "mso-list:ignore") {
			continue
		}
		node.Parent.RemoveChild(node)
		marker := strings.TrimSpace(wordsIn(node))
		if !numberedPattern.MatchString(marker) {
			break
		}
		list := element(atom.Ol)
		parts := strings.Split(strings.Trim(marker, "()."), ".")
		if _, err := strconv.Atoi(parts[len(parts)-1]); err == nil {
			list.Attr = []html.Attribute{{Key: "start", Val: parts[len(parts)-1]}}
		}
		return list
	}
	return element(atom.Ul)
}
