package render_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/imprint-cms/imprint/publish/sitetest"
)

func TestMenusHaveTwoLevelsLabelsAndOutsideLinks(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"pages": [{"id": "praca", "title": {"pl": "Praca"}}], "navigation": {"menu": [
		{"label": {"en": "<Us>", "pl": "My"}}, {"page": "page.about", "under": true},
		{"url": "https://jobs.example.com/", "label": {"en": "Jobs"}, "under": true}, "page.praca"]}`)
	menu := func(path string) []string {
		nav := elements(parseHTML(t, site.Publish().Text(path)), "nav")[0]
		return append(textsOf(nav, "summary"), textsOf(nav, "a")...)
	}
	if got, want := menu("/en/about/"), []string{"<Us>", "About us", "Jobs", "Praca In Polish", "Polski"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	site.Set("page.about", "hidden", "true").Set("page.how-we-work", "body.en", "A", "body.pl", "A")
	if got, want := menu("/pl/"), []string{"My", "Jobs", "Praca", "English"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMenuKeepsNoLabelOfAPageThatIsNotPublic(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"pages": [{"id": "deal", "hidden": true, "title": {"en": "Deal"}}], "navigation": {"menu": [
		{"page": "page.deal", "label": {"en": "Takeover"}}, {"page": "page.about", "under": true}]}`)
	page := site.Publish().Text("/en/contact/")
	wantNoText(t, page, "Takeover")
	wantText(t, page, "About us")
}

func TestAMenuEntryThatCannotWorkIsAProblem(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	for entry, want := range map[string]string{
		`{"url": "https://example.com/"}`:                       "give it a label",
		`{"page": "page.about", "url": "https://example.com/"}`: "Keep one",
		`{"url": "/en/none/", "label": {"en": "A"}}`:            "/en/none/",
		`{"url": "javascript:alert(1)", "label": {"en": "A"}}`:  "navigation.menu",
	} {
		wantText(t, site.Import(`"navigation": {"menu": [`+entry+`]}`).Problems(), want)
	}
}

func TestTheLinksForDevelopersAndAgentsCanLeaveTheMenus(t *testing.T) {
	site, links := sitetest.Demo(t, baseURL), []string{`<a href="/en/developers/"`, `>sitemap.md</a>`}
	wantText(t, site.Publish().Text("/en/"), links...)
	published := site.Set("navigation", "developersLink", "false", "agentLinks", "false").Publish()
	wantNoText(t, published.Text("/en/"), links...)
	wantText(t, published.Text("/en/developers/"), "/api/v1/")
}

func TestSearchAppearsOnALargerSiteAndHoldsOnlyWhatIsPublished(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	wantAbsent(t, site.Publish(), "/en/search.json")

	published := site.Import(manyPosts(20) + `, "pages": [
		{"id": "yellow", "title": {"pl": "Żółć"}, "body": {"pl": "GĘ\u00adŚLĄ [**ja**źń](https://example.com/unlinked) zolc Jaźń"}},
		{"id": "home", "body": {"en": ":::faq\n### Quokka?\nYes.\n:::", "pl": "Tak."}},
		{"id": "secret", "hidden": true, "title": {"en": "Zeroday"}}]`).Publish()
	var index struct {
		Pages [][3]string
		Words map[string][]int
	}
	if err := json.Unmarshal([]byte(published.Text("/en/search.json")), &index); err != nil {
		t.Fatal(err)
	}
	for _, word := range []string{"zolc", "gesla", "jazn"} {
		if pages := index.Words[word]; len(pages) != 1 || index.Pages[pages[0]][1] != "Żółć" {
			t.Errorf("%s is on %v", word, pages)
		}
	}
	wantText(t, published.Text("/en/search.json"), `"quokka":[0]`)
	wantNoText(t, published.Text("/en/search.json"), "eroday", "unlinked")
	wantAbsent(t, site.Set("navigation", "search", "false").Publish(), "/en/search.json")
}

func TestTheRootIsNotSharedBetweenLanguagesByACache(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Publish()
	route, _ := published.Route("/")
	headers := published.HeadersOf(route.Response)
	wantText(t, headers["Vary"]+headers["Cache-Control"], "Accept-Language", "private")
	if route.Location != "/en/" || published.Homes["pl"] != "/pl/" {
		t.Errorf("/ leads to %s, or to %v", route.Location, published.Homes)
	}
}
