package render_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

var llmsEntryPattern = regexp.MustCompile(`^- \[[^\[\]]+\]\(https://[^()\s]+\)(: .+)?$`)

// wantValidLLMs holds llms.txt to what the format's reference parser can read.
func wantValidLLMs(t testing.TB, text string) {
	t.Helper()
	introduction, sections, _ := strings.Cut(text, "\n## ")
	if !regexp.MustCompile(`^# .+\n\n> .+\n\n`).MatchString(text) || strings.Contains(introduction, "\n#") || len(text) >= 50_000 {
		t.Errorf("%d bytes, starting:\n%s", len(text), introduction)
	}
	seen := map[string]bool{}
	for line := range strings.SplitSeq("## "+sections, "\n") {
		if strings.HasPrefix(line, "## ") && !seen[line] {
			seen[line] = true
		} else if line != "" && !llmsEntryPattern.MatchString(line) {
			t.Errorf("not an entry: %q", line)
		}
	}
	for _, entry := range elements(parseMarkdown(t, "## "+sections), "li") {
		if len(elements(entry, "a")) != 1 {
			t.Errorf("not one link: %s", textOf(entry))
		}
	}
}

func TestLinksBecomeAbsoluteOutsideCode(t *testing.T) {
	const code = "```\n[kontakt](../kontakt/#form)\n```"
	published := sitetest.Demo(t, baseURL).Set("page.about", "body.pl", "[kontakt](../kontakt/#form)\n\n"+code).Publish()
	for _, path := range []string{"/pl/o-nas/index.md", "/llms-full.txt"} {
		wantText(t, published.Text(path), "[kontakt]("+baseURL+"/pl/kontakt/#form)\n\n"+code)
	}
}

func TestATableHasTheSameCellsEverywhere(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Set("page.about", "body.en", "| Input | Note |\n|---|---|\n| a \\| b | `c \\| d` |").Publish()
	for _, root := range []*html.Node{
		parseHTML(t, published.Text("/en/about/")), parseMarkdown(t, published.Text("/en/about/index.md")), parseMarkdown(t, published.Text("/llms-full.txt")),
	} {
		wantText(t, strings.Join(textsOf(root, "td"), "\n"), "a | b\nc | d")
	}
}

func TestLLMsEntriesStayOneLineWithOneLink(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Set("company", "name", "A & B")
	llms := site.Set("page.about", "title.en", "Audyt [beta]", "description.en", "Line one,\nline [two](https://example.org).").Publish().Text("/llms.txt")
	wantValidLLMs(t, llms)
	wantText(t, llms, "# A & B\n", "- [Audyt (beta)]("+baseURL+"/en/about/index.md): Line one, line ")
}

func TestAScriptInABodyIsShownAsText(t *testing.T) {
	const payload = "<script>alert(1)</script>"
	published := sitetest.Demo(t, baseURL).Set("page.about", "body.en", "Try "+payload+" here.\n\n"+payload).Publish()
	for _, root := range []*html.Node{elements(parseHTML(t, published.Text("/en/about/")), "main")[0], parseMarkdown(t, published.Text("/en/about/index.md"))} {
		if strings.Count(textOf(root), payload) != 2 || len(elements(root, "script")) > 0 {
			t.Error(textOf(root))
		}
	}
}

func TestLLMsKeepsEveryServiceOnALargeSite(t *testing.T) {
	both := func(text string) string { return fmt.Sprintf(`{"en": %q, "pl": %[1]q}`, text) }
	var pages, services []string
	for i := range 400 {
		pages = append(pages, fmt.Sprintf(`{"title": %s, "description": %s}`, both(fmt.Sprint("Article ", i)), both(strings.Repeat("word ", 20))))
	}
	site := sitetest.Demo(t, baseURL).Import(`"pages": [` + strings.Join(pages, ",") + `]`)
	published := site.Publish()
	wantValidLLMs(t, published.Text("/llms.txt"))
	wantText(t, published.Text("/llms.txt"), baseURL+"/en/consulting/index.md): Senior", baseURL+"/sitemap.md", "Good fit")
	wantText(t, published.Text("/sitemap.md"), baseURL+"/pl/article-399/index.md")

	for i := range model.MaxServices - 7 {
		services = append(services, fmt.Sprintf(`{"id": "s%d", "category": "advisory", "name": %s, "summary": %[2]s}`, i, both(strings.Repeat("ż", 500))))
	}
	llms := site.Import(`"services": [` + strings.Join(services, ",") + `]`).Publish().Text("/llms.txt")
	wantValidLLMs(t, llms)
	for i := range services {
		wantText(t, llms, fmt.Sprintf("%s/en/s%d/index.md", baseURL, i))
	}
}

func TestAMirrorSaysAllThatItsPageSays(t *testing.T) {
	published := sitetest.FullDemo(t, baseURL).Publish()
	for _, route := range published.Routes {
		if route.Markdown == "" {
			continue
		}
		page, mirror := parseHTML(t, published.Text(route.Path)), parseMarkdown(t, published.Text(route.Markdown))
		said := textOf(mirror)
		for _, image := range elements(mirror, "img") {
			said += " " + attribute(image, "title")
		}
		for node := range elements(page, "body")[0].Descendants() {
			text := model.OneLine(node.Data)
			if node.Parent.Data == "time" { // A mirror writes a date for machines.
				text = attribute(node.Parent, "datetime")[:len(time.DateOnly)]
			}
			if node.Type == html.TextNode && !isFurniture(node) && !strings.Contains(said, text) {
				t.Errorf("the mirror of %s lacks %q", route.Path, text)
			}
		}
		for _, link := range elements(mirror, "a") {
			if href := attribute(link, "href"); !regexp.MustCompile(`^(https://|mailto:|tel:)`).MatchString(href) {
				t.Errorf("the mirror of %s links to %s", route.Path, href)
			}
		}
	}
}

// isFurniture finds the text that only helps a person to move about or to fill in the form.
func isFurniture(node *html.Node) bool {
	for parent := range node.Ancestors() {
		href := attribute(parent, "href")
		if slices.Contains([]string{"nav", "label", "option", "button", "thead"}, parent.Data) || attribute(parent, "aria-hidden") != "" ||
			strings.HasSuffix(attribute(parent, "class"), "-title") || attribute(parent, "class") == "footnote-back" ||
			href == "#main" || strings.HasSuffix(href, "/index.md") {
			return true
		}
	}
	return false
}

func TestCrawlerSettingsReachRobots(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"settings": {"blockedCrawlers": ["ccbot"], "extraCrawlers": ["NewBot"], "contentSignals": {"aiTrain": false}}`)
	robots := site.Publish().Text("/robots.txt")
	wantText(t, robots, "User-agent: CCBot\nDisallow: /\n", "User-agent: NewBot\nContent-Signal: search=yes, ai-input=yes, ai-train=no\nAllow: /\n")
	wantNoText(t, robots, "ai-train=yes", "CCBot\nContent-Signal")
}
