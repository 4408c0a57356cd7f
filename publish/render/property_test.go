package render_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"
	"go.yaml.in/yaml/v3"
	"golang.org/x/net/html"
	"golang.org/x/net/http/httpguts"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

func awkwardText(random *rand.Rand) string {
	pieces := []string{
		"<b>", "</script>", "</title>", "<!--", "-->", "]]>", "<https://example.org>", "&", "&amp;", "&#60;", `"`, "'", `\`, `\n`, "%s", "%", "{company}",
		"*", "**", "_", "`", "```", "~~", "[", "]", "[a](b)", "![", "(", ")", "|", "# ", " #", "> ", "- ", "+ ", "1. ", "1) ", "---", "===", ": ", "!", "@",
		" ", "    ", "\t", "\n", "\n\n", "\r\n", "\u2028", "\u00a0", "\u202e", "\u200b", "\x00", "Żółć", "z\u0307", "😀", "null", "x",
	}
	var text strings.Builder
	for range 1 + random.IntN(5) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// fill gives every free-text field of every item a text of its own, and leaves each page its address.
func fill(site *sitetest.Site, random *rand.Rand, text func(*rand.Rand) string) {
	for _, it := range site.Snapshot.All() {
		it = it.Clone()
		for _, lang := range model.Languages() {
			if address := it.PagePath(lang); address != "" && it.ID != model.HomePage {
				it.Values[it.SlugPath(lang)] = path.Base(address)
			}
		}
		written := it.Clone()
		for slot := range it.Slots() {
			field := slot.Field
			if field.Type == model.Tag { // Its page's address must stay too.
				it.Values[slot.Path] += strings.Map(keepPunctuation, text(random))
			}
			if !written.ExistsIn(slot.Lang) || field.Managed || field.Type != model.Line && field.Type != model.Paragraph || field.Key == "value" || strings.HasSuffix(field.Key, "postalCode") {
				continue
			}
			it.Values[slot.Path] = text(random)
			if random.IntN(2) == 0 || field.Tidy(it.Values[slot.Path]) == "" {
				it.Values[slot.Path] += fmt.Sprint(random.Uint32()) + text(random)
			}
		}
		site.Snapshot.Put(model.Revision{Item: it.Tidy()})
	}
}

func keepPunctuation(r rune) rune {
	if strings.ContainsRune("<>&\"'*_`~[]()|!\\", r) {
		return r
	}
	return -1
}

func TestAwkwardTextStaysTextInEveryOutput(t *testing.T) {
	demo := func() *sitetest.Site {
		return sitetest.FullDemo(t, baseURL).PromoteV2(false).Set("company", "email", "o'b_r*n&co+{x}@example.com").Set("contact", "email", "a%b?c#d`@example.com")
	}
	tame := demo()
	fill(tame, rand.New(rand.NewPCG(0, 0)), func(random *rand.Rand) string { return fmt.Sprint("Plain ", random.Uint32()) })
	plain := tame.Publish()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			site := demo()
			fill(site, rand.New(rand.NewPCG(seed, 0)), awkwardText)
			published, content := site.Publish(), model.NewSite(site.Snapshot)
			wantWellFormed(t, published, plain)
			wantValidLLMs(t, published.Text("/llms.txt"))
			wantIntactPages(t, published, content)
			wantIntactFacts(t, published, content)
		})
	}
}

// wantWellFormed requires each file to have the very elements that it has with plain text.
func wantWellFormed(t *testing.T, published, plain *sitetest.Release) {
	for _, route := range published.Routes {
		headers, body := published.HeadersOf(route.Response), string(published.Blobs[route.Blob])
		for name, value := range headers {
			if !httpguts.ValidHeaderFieldValue(value) {
				t.Errorf("%s: %s: %q", route.Path, name, value)
			}
		}
		parse := parseMarkdown
		switch contentType := headers["Content-Type"]; {
		case strings.Contains(contentType, "json") && !json.Valid([]byte(body)), strings.Contains(contentType, "xml") && xml.Unmarshal([]byte(body), new(struct{})) != nil:
			t.Errorf("%s is malformed:\n%s", route.Path, body)
		case strings.HasPrefix(contentType, "text/html"):
			parse = parseHTML
			fallthrough
		case strings.HasSuffix(route.Path, "index.md"), strings.HasSuffix(route.Path, "index.all.md"), strings.HasPrefix(route.Path, "/llms"), route.Path == "/agent-instructions.md", route.Path == "/sitemap.md":
			if got, want := countElements(parse(t, body)), countElements(parse(t, plain.Text(route.Path))); !maps.Equal(got, want) {
				t.Errorf("%s has the elements\n%v, not\n%v:\n%.3000s", route.Path, got, want, body)
			}
		}
	}
}

func countElements(root *html.Node) map[string]int {
	counts := map[string]int{}
	for node := range root.Descendants() {
		if node.Type == html.ElementNode || node.Type == html.CommentNode {
			counts[node.Data]++
		}
	}
	return counts
}

func wantIntactPages(t *testing.T, published *sitetest.Release, content *model.Site) {
	index := stringsIn(t, published.Text("/api/v1/pages.json"))
	for _, page := range content.Pages {
		for lang, path := range page.Path {
			title, description, mirror := page.Title[lang], page.Summary(lang), published.Text(path+"index.md")
			root := parseHTML(t, published.Text(path))
			var front struct{ Title, Description string }
			if err := yaml.Unmarshal([]byte(strings.Split(mirror, "\n---\n")[0]), &front); err != nil || front.Title != title || front.Description != model.OneLine(description) {
				t.Errorf("%s: want %q and %q, got %q (%v)", path, title, description, front, err)
			}
			for _, data := range [][]string{index, stringsIn(t, structuredData(root))} {
				wantAmong(t, data, title, description)
			}
			var previews []string
			for _, meta := range elements(root, "meta") {
				previews = append(previews, attribute(meta, "content"))
			}
			wantAmong(t, previews, title, model.OneLine(description), content.Company.Name)

			shown := []string{description, content.Company.LegalName, content.Company.RegistryCourt[lang], content.Company.Identifiers.ShareCapital}
			if service := page.Service; service != nil {
				shown = slices.Concat(shown, service.Standards, model.In(lang, service.Deliverables), model.In(lang, content.Contact.Checklist), []string{content.Contact.Email})
			}
			for _, fact := range content.Facts(page, lang) {
				if fact.Type == model.Line || fact.Type == model.Paragraph {
					shown = append(shown, fact.Values...)
				}
			}
			if page.Article != nil {
				shown = append(shown, page.Article.Tags...)
				isThis := func(entry *gofeed.Item) bool {
					return entry.Link == baseURL+path && model.OneLine(entry.Title) == model.OneLine(title)
				}
				if !slices.ContainsFunc(readFeed(t, published, "/"+string(lang)+"/feed.xml").Items, isThis) {
					t.Errorf("the feed lacks %q", title)
				}
			}
			for _, form := range []*html.Node{root, parseMarkdown(t, mirror)} {
				wantAmong(t, textsOf(form, "h1"), model.OneLine(title))
				wantShown(t, form, shown...)
			}
		}
	}
}

func wantIntactFacts(t *testing.T, published *sitetest.Release, content *model.Site) {
	company := content.Company
	facts := []string{company.Name, company.LegalName, company.Description[model.English], company.Email, company.Address.Street, company.Founders[0].JobTitle[model.English]}
	organization := structuredDataOf(parseHTML(t, published.Text("/en/")), "Organization")
	for _, document := range []string{published.Text("/api/v1/company.json"), published.Text("/api/v2/company.json"), organization} {
		wantAmong(t, stringsIn(t, document), facts...)
	}
	guidance := slices.Concat(model.In(model.English, content.Guidance.GoodFit), model.In(model.English, content.Guidance.NotOffered))
	for _, path := range []string{"/llms.txt", "/llms-full.txt", "/agent-instructions.md", "/en/index.md"} {
		wantShown(t, parseMarkdown(t, published.Text(path)), append(guidance, company.Description[model.English])...)
	}
}

// stringsIn lists every string in a JSON document.
func stringsIn(t *testing.T, document string) []string {
	var texts []string
	if !json.Valid([]byte(document)) {
		t.Fatalf("malformed: %s", document)
	}
	for tokens := json.NewDecoder(strings.NewReader(document)); ; {
		token, err := tokens.Token()
		if err != nil {
			return texts
		}
		if text, isText := token.(string); isText {
			texts = append(texts, text)
		}
	}
}

func wantAmong(t *testing.T, texts []string, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if !slices.Contains(texts, text) {
			t.Errorf("want %q among %.40q", text, texts[:min(len(texts), 30)])
		}
	}
}

func wantShown(t *testing.T, root *html.Node, wanted ...string) {
	t.Helper()
	shown := textOf(root)
	for _, text := range wanted {
		wantText(t, shown, model.OneLine(text))
	}
}
