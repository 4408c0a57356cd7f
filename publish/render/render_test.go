package render_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

const baseURL = "https://www.example.com"

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%.3000s", part, text)
		}
	}
}

func wantNoText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%.3000s", part, text)
		}
	}
}

// everyByte is all that a publish would upload.
func everyByte(published *sitetest.Release) string {
	all, _ := published.Encode()
	for _, blob := range published.Blobs {
		all = append(all, blob...)
	}
	return string(all)
}

func parseHTML(t testing.TB, page string) *html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// parseMarkdown reads a file as an agent's library would: with tables, and with raw HTML let through.
func parseMarkdown(t testing.TB, file string) *html.Node {
	t.Helper()
	if rest, hasFrontMatter := strings.CutPrefix(file, "---\n"); hasFrontMatter {
		_, file, _ = strings.Cut(rest, "\n---\n")
	}
	var page bytes.Buffer
	reader := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	if err := reader.Convert([]byte(file), &page); err != nil {
		t.Fatal(err)
	}
	return parseHTML(t, page.String())
}

func elements(root *html.Node, tag string) []*html.Node {
	var found []*html.Node
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && node.Data == tag {
			found = append(found, node)
		}
	}
	return found
}

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}

func textOf(root *html.Node) string {
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return model.OneLine(text.String())
}

func textsOf(root *html.Node, tag string) []string {
	var texts []string
	for _, node := range elements(root, tag) {
		texts = append(texts, textOf(node))
	}
	return texts
}

func TestTheSameInputGivesTheSameRelease(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	again := *site
	first, second := site.Publish(), again.Publish()
	if !reflect.DeepEqual(first.Manifest, second.Manifest) {
		t.Error("two renderings differ")
	}
	if changed := release.Diff(first.Manifest, site.Publish().Manifest).Paths(); !reflect.DeepEqual(changed, []string{"/api/index.json", "/api/v1/index.json"}) {
		t.Errorf("an hour later, these differ: %v", changed)
	}
}

func TestAPreviewGivesWhatAPublishWould(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	preview := render.New(site.Input)
	published := site.Publish()
	for _, route := range published.Routes {
		if answer := preview.Path(route.Path); answer.Location != route.Location || !bytes.Equal(answer.Body, published.Blobs[route.Blob]) {
			t.Errorf("%s differs", route.Path)
		}
	}
}

func TestAPreviewWorksOnAnEmptySiteAndStaysUnderItsPrefix(t *testing.T) {
	site := sitetest.New(t, baseURL, []byte(`{"format": 1, "services": [{"id": "draft"}], "pages": [{"id": "untitled"}]}`))
	site.Prefix = "/preview"
	preview := render.New(site.Input)
	for _, path := range []string{"/en/", "/pl/uslugi/", "/en/draft/", "/en/contact/", "/en/developers/", "/en/missing/"} {
		for _, link := range elements(parseHTML(t, string(preview.Path(path).Body)), "a") {
			if href := attribute(link, "href"); strings.HasPrefix(href, "/") && !strings.HasPrefix(href, "/preview/") {
				t.Errorf("%s links out to %s", path, href)
			}
		}
	}
	wantText(t, site.Problems(), "company.legalName", "service.draft.category")
}

func TestAHiddenPageIsInNoUploadedByte(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"pages": [{"id": "plan", "title": {"en": "Takeover"}, "slug": {"en": "first-slug"}, "body": {"en": "Confidential"}}]`)
	site.Publish()
	wantText(t, everyByte(site.Set("page.plan", "slug.en", "second-slug").Publish()), "Takeover", "Confidential", "first-slug")
	site.Set("page.plan", "hidden", "true", "body.en", "Confidential [broken](/nowhere)")
	wantNoText(t, everyByte(site.Publish()), "Takeover", "Confidential", "first-slug", "second-slug")
}

func TestARetiredServiceLeavesAllButItsDocument(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	site.Publish()
	published := site.Set("service.custom-solutions", "hidden", "true").Publish()
	for _, route := range published.Routes {
		if !strings.HasSuffix(route.Path, "/custom-solutions.json") && !strings.HasSuffix(route.Path, "/openapi.json") {
			wantNoText(t, string(published.Blobs[route.Blob]), "custom-solutions")
		}
	}
	wantRedirects(t, published, "/pl/custom-solutions/", "/pl/uslugi/")
	if route, _ := published.Route("/api/v1/services/custom-solutions.json"); published.HeadersOf(route.Response)["Sunset"] == "" {
		t.Errorf("no notice on %+v", route)
	}
}

func TestAPageMayExistInOneLanguage(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Import(`"pages": [{"id": "jobs", "title": {"pl": "Łódź: praca"}}], "navigation": {"menu": ["page.jobs"]}`).Publish()
	page := published.Text("/pl/lodz-praca/")
	wantText(t, page, `hreflang="x-default" href="`+baseURL+`/pl/lodz-praca/"`, `class="language" href="/en/"`)
	wantNoText(t, page, `rel="alternate" hreflang="en"`)
	wantText(t, published.Text("/pl/o-nas/"), `href="/pl/lodz-praca/"`, `class="language" href="/en/about/"`)
	wantText(t, published.Text("/en/"), `<span lang="pl">Łódź: praca</span> <span class="mark">In Polish</span>`)
	wantNoText(t, everyByte(published), "/en/lodz-praca", "/en//", `href=""`)
	for _, index := range []string{"/sitemap.xml", "/sitemap.md", "/llms.txt", "/llms-full.txt", "/api/v1/pages.json"} {
		wantText(t, published.Text(index), baseURL+"/pl/lodz-praca/")
	}
}

func TestARewordedDefaultStillNamesTheCompany(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Set("company", "name", "Acme").Set("page.about", "description.en", "Type {company} here").
		Set("page.home", "title.en", "Welcome to {company}").Set("page.contact", "description.pl", "Napisz do {company}.").Publish()
	wantText(t, published.Text("/en/"), "<h1>Welcome to Acme</h1>")
	wantText(t, published.Text("/pl/kontakt/index.md"), "Napisz do Acme.")
	wantText(t, published.Text("/api/v1/pages.json"), "Welcome to Acme", "Napisz do Acme.", "Type {company} here")
}

func TestOnlyAPagesOwnContentMovesItsLastmod(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	before := site.Publish()
	after := site.Set("page.about", "body.pl", "Nowa treść").Set("settings", "accentColor", "#7a1f3d").Set("company", "identifiers.shareCapital", "1 PLN").Publish()
	for line := range strings.Lines(after.Text("/sitemap.xml")) {
		if moved := !strings.Contains(before.Text("/sitemap.xml"), line); moved != strings.Contains(line, "/pl/o-nas/</loc>") {
			t.Errorf("moved is %t for %s", moved, line)
		}
	}
	oldStylesheet := attribute(elements(parseHTML(t, before.Text("/en/")), "link")[0], "href")
	if wantNoText(t, after.Text("/en/"), oldStylesheet); after.Text(oldStylesheet) != before.Text(oldStylesheet) {
		t.Error("the previous stylesheet changed")
	}
}

func TestTheFormMayPostOnlyWhereItShould(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	policy := func(published *sitetest.Release, path string) string {
		route, _ := published.Route(path)
		_, targets, _ := strings.Cut(published.HeadersOf(route.Response)["Content-Security-Policy"], "form-action ")
		return targets
	}
	byMail, byHandler := site.Publish(), site.Set("settings", "contactFormUrl", "https://forms.example.org/f?id=1&to=2").Publish()
	got := []string{policy(byMail, "/pl/kontakt/"), policy(byHandler, "/pl/kontakt/"), policy(byHandler, "/pl/")}
	if !reflect.DeepEqual(got, []string{"mailto:", "'self' https: http:", "'none'"}) {
		t.Errorf("form-action is %q", got)
	}
	wantText(t, byMail.Text("/pl/kontakt/"), `action="mailto:hello@example.com?subject=Zapytanie"`, `href="#form"`, "program pocztowy")
	wantText(t, byHandler.Text("/pl/kontakt/"), `action="https://forms.example.org/f?id=1&amp;to=2"`)
	wantNoText(t, byHandler.Text("/pl/kontakt/"), "program pocztowy", `<script type="module"`)
}

func structuredData(root *html.Node) string {
	for _, script := range elements(root, "script") {
		if attribute(script, "type") == "application/ld+json" {
			return script.FirstChild.Data
		}
	}
	return ""
}

// structuredDataOf finds the JSON-LD that starts with a type.
func structuredDataOf(root *html.Node, schemaType string) string {
	for _, script := range elements(root, "script") {
		if script.FirstChild != nil && strings.Contains(script.FirstChild.Data, `schema.org","@type":"`+schemaType+`"`) {
			return script.FirstChild.Data
		}
	}
	return ""
}
