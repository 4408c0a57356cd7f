package render_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

func TestABrokenLinkIsAProblemThatNamesThePageAndTheLink(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"redirects": [{"from": "/old.html", "to": "/en/faq/"}],
		"pages": [{"id": "secret", "title": {"en": "Secret"}, "hidden": true}],
		"services": [{"id": "bare", "category": "advisory", "name": {"en": "N", "pl": "N"}, "summary": {"en": "S", "pl": "S"}}]`)
	stylesheet := attribute(elements(parseHTML(t, site.Publish().Text("/en/")), "link")[0], "href")
	for _, target := range []string{
		"/en/nowhere/", "../nowhere/", baseURL + "/en/nowhere/", "www.example.org", "/en/secret/", "/api/v1/services/none.json", "javascript:alert%281%29",
		"#none", "/en/faq/#none", "/old.html#none", "/en/bare/#standards", "/en/about/#form", stylesheet,
	} {
		wantText(t, site.Set("page.about", "body.en", "[text]("+target+")").Problems(), "page.about.body.en", target)
	}
	for _, target := range []string{
		"/", baseURL, "/en/faq", "../faq/?from=about", "/en/faq/index.md", "/en/faq.md", "/llms.txt", "/api/services.json", "#own-heading",
		"/old.html#how-soon-can-you-start", "/en/consulting/#standards", "/en/#advisory", "/en/developers/#rate_limited", "/pl/kontakt/#checklist",
		"https://example.org/nowhere", "mailto:a@example.com", "tel:+48000000000",
	} {
		if problems := site.Set("page.about", "body.en", "## Own heading\n\n[text]("+target+")").Problems(); problems != "" {
			t.Errorf("%s: %s", target, problems)
		}
	}
}

func TestALinkWithNoTextIsAWarning(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	warnings := func(body string) string {
		return fmt.Sprint(render.New(site.Set("page.about", "body.en", body).Input).Problems(&render.Outlines{}))
	}
	wantText(t, warnings("See [](/en/faq/)."), "/en/faq/ has no text")
	wantText(t, site.Publish().Text("/en/about/"), `<a href="/en/faq/"></a>`)
	wantNoText(t, warnings("See [`faq`](/en/faq/)."), "has no text")
}

func TestTwoPagesCannotShareAnAddress(t *testing.T) {
	for slug, want := range map[string]string{"consulting": "Security consulting", "contact": "/en/contact/", "index": "mirror"} {
		wantText(t, sitetest.Demo(t, baseURL).Set("page.privacy", "slug.en", slug).Problems(), "page.privacy.slug.en", want)
	}
}

// wantRedirects takes pairs of path and target, each of which must be reached in one step.
func wantRedirects(t *testing.T, published *sitetest.Release, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		route, _ := published.Route(pair[0])
		if next, _ := published.Route(pair[1]); route.Status != http.StatusMovedPermanently || route.Location != pair[1] || next.Location != "" {
			t.Errorf("%s should lead to %s: %+v", pair[0], pair[1], route)
		}
	}
}

func TestPastSlugsRedirectInOneStep(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	site.Publish()
	site.Set("page.about", "slug.pl", "firma").Publish()
	wantRedirects(t, site.Set("page.about", "slug.pl", "zespol").Publish(), "/pl/o-nas/", "/pl/zespol/", "/pl/firma/", "/pl/zespol/")

	back := site.Set("page.about", "slug.pl", "o-nas").Publish()
	wantText(t, back.Text("/pl/o-nas/"), "<h1>O nas</h1>")
	wantRedirects(t, back, "/pl/firma/", "/pl/o-nas/", "/pl/firma", "/pl/o-nas/", "/pl/firma/index.md", "/pl/o-nas/index.md", "/pl/firma.md", "/pl/o-nas/index.md")

	wantText(t, site.Set("page.faq", "slug.pl", "firma").Publish().Text("/pl/firma/"), "<h1>Częste pytania</h1>")
}

func TestStaffsRedirectsHaveNoChains(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Import(`"redirects": [
		{"from": "/a.html", "to": "/b/"}, {"from": "/b/", "to": "/en/contact?from=b#form"}, {"from": "/start", "to": "/"},
		{"from": "/oferta/żółta strona", "to": "https://example.org/x"}, {"from": "/c", "to": "/oferta/żółta strona"}, {"from": "/apiary", "to": "/en/"},
		{"from": "/assets/offer.pdf", "to": "/en/services/"}]`).Publish()
	wantRedirects(t, published, "/a.html", "/en/contact/?from=b#form", "/b", "/en/contact/?from=b#form", "/start", "/en/",
		"/oferta/żółta strona", "https://example.org/x", "/c", "https://example.org/x", "/apiary", "/en/", "/assets/offer.pdf", "/en/services/")
}

func TestARedirectThatCannotWorkIsAProblem(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	for redirects, want := range map[string]string{
		`{"from": "/a", "to": "/b"}, {"from": "/b", "to": "/a"}`:     "loop",
		`{"from": "/a", "to": "` + baseURL + `/a"}`:                  "loop",
		`{"from": "/a", "to": "/en/"}, {"from": "/a", "to": "/pl/"}`: "two redirects",
		`{"from": "/a", "to": "/en/nowhere/"}`:                       "no published page",
		`{"from": "/a/../b", "to": "/en/"}`:                          "plain path",
	} {
		wantText(t, site.Import(`"redirects": [`+redirects+`]`).Problems(), want)
	}
	wantNoText(t, site.Import(`"redirects": [{"from": "/a", "to": "about us"}]`).Problems(), "no published page")
	stylesheet := attribute(elements(parseHTML(t, sitetest.Demo(t, baseURL).Publish().Text("/en/")), "link")[0], "href")
	for want, paths := range map[string][]string{
		"is kept for":  {"/api", "/api/v3/x.json", "/.well-known/x", "/healthz"},
		"is published": {"/", "/en/about/", "/en/about", "/en/about.md", "/llms.txt", "/openapi.json", stylesheet},
	} {
		for _, from := range paths {
			wantText(t, site.Import(`"redirects": [{"from": "`+from+`", "to": "/en/faq/"}]`).Problems(), from+" "+want)
		}
	}
}
