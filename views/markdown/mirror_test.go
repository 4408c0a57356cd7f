package markdown_test

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
)

func TestEditsDoNotChangeHowTheirNeighboursRead(t *testing.T) {
	for _, body := range []string{
		"1. One [a]\n\n[a]: https://example.com/\n\n1. Two",
		"- One\n\n[a]: /a\n\n  Not in the list",
		"    one\n\n[a]: /a\n\n    two",
		"Not a heading\n- [a]: /a",
		"[a]: /a\n2. Not a list",
		"> [a]: /a\nStill quoted",
		"- One\n\n[^unused]: Note\n\n- Two",
		"[^unused]: Note\nand its last line",
		"[a]()",
		"[a](<b>c)",
		"[a]: <b>c",
		"[a]([b](<c d>))",
		"Look!![demo](/files/demo.mp4)",
		"> [^1]: Only text here",
		"Fixed[^1](twice)\n\n[^1]: Note",
		"a[^1]\n\n[^1]:    Not code",
		"## a # {#b}",
		"## [a] {#b}\n[a]: /a",
	} {
		wantMirrorMeansThePage(t, body)
	}
}

func TestAMirrorHasNoGuardsThatItCanDoWithout(t *testing.T) {
	const body = "f[0](a b) and x[1]: [c]\n\n[c]: /c\n\n- One"
	const want = "f[0](a b) and x[1]: [c](http://localhost/c)\n\n\n\n- One"
	if got := render(t, body).Mirror; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAMirrorMeansTheSameAsItsPage(t *testing.T) {
	start := rapid.SampledFrom([]string{
		"", "", "", "", "- ", "1. ", "2. ", "> ", "  ", "    ", "# ", "## ", "- [x] ", "- [ ] ", "> - ",
		"[^1]: ", "[^n]: ",
	})
	word := rapid.SampledFrom([]string{
		"word", "word", " ", " ",
		"[a]", "[b][a]", "[c](../c)", "[d](<d e> 't')", "[e]", "[e](", "[e]:", "(f)", ")", "!",
		":", "<b>", "</b>", "`<i>`", " *g* ", " **https://example.com/a_b** ", " https://example.com/(c)?d&e ",
		"<https://example.com/>", "[^1]", "[^n]", " {#id}", "![](/images/team)", "![h](/images/team 'Caption')",
		"![i](/files/demo.gif)", "![](/files/demo.mp4)", "![j](/files/demo.webm 'Caption')", `\[`, "&amp;",
	})
	prose := rapid.Custom(func(t *rapid.T) string {
		return start.Draw(t, "start") + strings.Join(rapid.SliceOfN(word, 1, 5).Draw(t, "words"), "")
	})
	whole := rapid.SampledFrom([]string{
		"", "", "", "[a]: /a", "[a]: /a 'T'", "- [a]: /a", "> [a]: /a", "  [a]: /a", "> [!NOTE]", "===", "---",
		"```go", "```", "\n| k | [a] |\n|---|---|\n| <b> | https://example.com/ |\n",
	})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.OneOf(prose, whole), 1, 8).Draw(t, "lines")
		wantMirrorMeansThePage(t, strings.TrimRight(strings.Join(lines, "\n"), " \n"))
	})
}

func wantMirrorMeansThePage(t failer, body string) {
	t.Helper()
	document := render(t, body)
	for _, link := range document.Links {
		isPicture := link.Typed == "/images/team" || files[link.Typed] != ""
		if link.URL == nil || link.IsImage && !isPicture {
			return // Such a body is never published.
		}
	}
	page := meaning(t, document.HTML)
	mirror := meaning(t, asAgentsRead(t, document.Mirror))
	if page != mirror {
		t.Fatalf("body   %q\nmirror %q\nthe page means   %s\nthe mirror means %s", body, document.Mirror, page, mirror)
	}
}

var (
	spacePattern = regexp.MustCompile(`\s+`)
	breakPattern = regexp.MustCompile(`[ ¶]*¶[ ¶]*`)
	// The mirror's reader shows a callout's marker as the start of its first paragraph.
	markerPattern = regexp.MustCompile(`\[!NOTE\][ ¶]*`)
)

// meaning writes HTML in a form that a page and its mirror share: a video is a link, a caption is a
// title, a task or a callout is its marker, and a footnote stands where it is used.
func meaning(t failer, page string) string {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatalf("%v", err)
	}
	r := meaningReader{byID: map[string]*html.Node{}}
	for node := range root.Descendants() {
		r.byID[attribute(node, "id")] = node
	}
	text := spacePattern.ReplaceAllString(r.read(root), " ")
	return markerPattern.ReplaceAllString(breakPattern.ReplaceAllString(text, "¶"), "[!NOTE]")
}

type meaningReader struct {
	byID      map[string]*html.Node
	noteDepth int
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func (r meaningReader) children(node *html.Node) string {
	var out strings.Builder
	for child := range node.ChildNodes() {
		out.WriteString(r.read(child))
	}
	return out.String()
}

func (r meaningReader) read(node *html.Node) string {
	class, role := attribute(node, "class"), attribute(node, "role")
	switch {
	case node.Type == html.TextNode:
		return strings.ReplaceAll(node.Data, "\u00a0", " ")
	case node.Type == html.CommentNode:
		return "<raw HTML>"
	case class == "footnotes" || role == "doc-backlink" || node.Data == "figcaption":
		return ""
	case role == "doc-noteref" && r.noteDepth > 1:
		return "{}"
	case role == "doc-noteref":
		r.noteDepth++
		return "{¶" + r.children(r.byID[attribute(node, "href")[1:]]) + "¶}"
	case class == "callout-title":
		return "¶[!" + strings.ToUpper(r.children(node)) + "]"
	case role == "note":
		return "¶<blockquote>¶" + r.children(node) + "¶</>¶"
	case node.Data == "input" && attribute(node, "aria-label") == "Done":
		return "[x]"
	case node.Data == "input":
		return "[ ]"
	}
	switch node.Data {
	case "a":
		return "<link " + target(node, "href") + ">" + r.children(node) + "</>"
	case "video":
		return "<link " + target(node, "src") + ">" + attribute(node, "aria-label") + "</>"
	case "img":
		return "<image " + target(node, "src") + " " + attribute(node, "alt") + ">"
	case "span":
		return r.children(node)
	case "p", "figure":
		return "¶" + r.children(node) + "¶"
	case "em", "strong", "del", "code", "sup":
		return "<" + node.Data + ">" + r.children(node) + "</>"
	}
	return "¶<" + node.Data + attribute(node, "start") + ">¶" + r.children(node) + "¶</>¶"
}

func target(node *html.Node, name string) string {
	title := attribute(node, "title")
	if node.Parent.Data == "figure" {
		title = node.NextSibling.FirstChild.Data
	}
	return strings.TrimPrefix(model.EscapeURL(attribute(node, name)), "http://localhost") + " " + title
}
