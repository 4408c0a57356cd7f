package render_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

const (
	onePerson = `"people": [{"id": "ola", "name": "Ola Testowa", "jobTitle": {"en": "Tester", "pl": "Testerka"},
		"certifications": ["EXCP"], "services": ["web-pentest"]}]`
	oneAdvisory = `"advisories": [{"id": "gate", "date": "2030-03-05", "title": {"en": "Open gate", "pl": "Otwarta brama"},
		"body": {"en": "See [us](../../about/).", "pl": "Zobacz [nas](../../o-nas/)."}, "authors": ["ola"], "tags": ["C++"], "services": ["web-pentest"],
		"cve": ["CVE-2099-0001"], "cwe": [306], "cvss": "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H", "vendor": "Examplix", "product": "Gate",
		"timeline": [{"date": "2030-01-02", "event": {"en": "Reported", "pl": "Zgłoszono"}}]}]`
)

// manyPosts has the lengths of real titles and descriptions. The first is the oldest.
func manyPosts(count int) string {
	services := []string{"web-pentest", "mobile-pentest", "api-pentest", "llm-pentest", "threat-modelling", "consulting", "custom-solutions"}
	var posts []map[string]any
	for i := range count {
		posts = append(posts, map[string]any{
			"id": fmt.Sprint("what-we-learned-from-testing-an-invented-product-", i), "date": time.Date(2020, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
			"title":       model.Both(fmt.Sprint("What we learned from testing an invented product, part ", i), fmt.Sprint("Czego nauczyły nas testy wymyślonego produktu, część ", i)),
			"description": model.Both(strings.Repeat("A sentence on it. ", 9), strings.Repeat("Zdanie na ten temat. ", 9)),
			"body":        model.Both("Text", "Tekst"), "tags": []string{"web", fmt.Sprint("topic ", i%10)}, "services": []string{services[i%len(services)]},
		})
	}
	data, _ := json.Marshal(posts)
	return `"posts": ` + string(data)
}

func wantRedirect(t *testing.T, published *sitetest.Release, from, to string) {
	t.Helper()
	if route, _ := published.Route(from); route.Location != to {
		t.Errorf("%s leads to %q, want %s", from, route.Location, to)
	}
}

func wantAbsent(t *testing.T, published *sitetest.Release, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if _, found := published.Route(path); found {
			t.Errorf("%s is published", path)
		}
	}
}

func warningsOf(site *sitetest.Site) string {
	return fmt.Sprint(render.New(site.Input).Problems(&render.Outlines{}).Warnings())
}

func TestASiteWithoutTheNewKindsHasNoneOfTheirAddresses(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Publish()
	wantAbsent(t, published, "/en/blog/", "/pl/zespol/", "/en/feed.xml", "/api/v1/articles.json", "/api/v1/evidence.json")
	wantNoText(t, published.Text("/llms.txt")+published.Text("/en/"), "Key facts", "feed.xml")
	wantNoText(t, published.Text("/agent-instructions.md"), "## Usage", "## Configuration")
}

func TestAnAdvisoryShowsItsFactsAndIsLinkedFromWhatItNames(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Import(oneAdvisory + "," + onePerson).Publish()
	wantText(t, published.Text("/pl/podatnosci/otwarta-brama/"), "Krytyczna 9.8", "5 marca 2030", "Zgłoszono", `href="/pl/tagi/c-plus-plus/"`,
		`href="https://cwe.mitre.org/data/definitions/306.html"`, `"@type":"TechArticle"`, `"datePublished":"2030-03-05"`, `"name":"Ola Testowa"`)
	wantText(t, published.Text("/en/advisories/open-gate/index.md"), "\ndate: 2030-03-05\n", "- Severity: Critical 9.8", "- 2030-01-02: Reported")
	wantText(t, published.Text("/en/advisories/"), `<table class="register">`, "Examplix Gate", "CVE-2099-0001")
	for _, path := range []string{"/en/", "/en/team/ola/", "/en/web-pentest/", "/en/tags/c-plus-plus/"} {
		wantText(t, published.Text(path), `href="/en/advisories/open-gate/"`)
	}
	wantNoText(t, published.Text("/en/api-pentest/"), "open-gate", "Ola Testowa")
	wantText(t, published.Text("/en/team/ola/"), `"@type":"Person"`, `"name":"EXCP"`)
	wantText(t, published.Text("/api/v1/advisories.json"), `"score": 9.8`, `"severity": "critical"`, `"CWE-306"`, `"ola"`)
	wantAbsent(t, published, "/en/blog/", "/en/team/feed.xml")
}

func TestAnArticleInOneLanguageIsMarkedInTheOthersLists(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Import(`"posts": [{"title": {"pl": "Tylko po polsku"}, "date": "2030-01-01"}]`).Publish()
	wantText(t, published.Text("/en/blog/"), `<a href="/pl/blog/tylko-po-polsku/" hreflang="pl" lang="pl">`, "In Polish")
	wantText(t, published.Text("/en/blog/index.all.md"), baseURL+"/pl/blog/tylko-po-polsku/index.md): 2030-01-01 · In Polish")
	wantNoText(t, published.Text("/pl/blog/"), "Po angielsku")
	wantNoText(t, published.Text("/api/v1/articles.json"), `"en"`)
}

func TestAnAuthorWhoIsNotOnTheSiteIsLeftOutWithAWarning(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(oneAdvisory+","+onePerson).Set("person.ola", "hidden", "true")
	wantText(t, warningsOf(site), "“Ola Testowa” is not on the site")
	wantNoText(t, everyByte(site.Publish()), "Testowa", `"ola"`)
}

func TestAPageKeepsItsAddressUntilAListNeedsIt(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"pages": [{"id": "team", "title": {"en": "Team"}, "body": {"en": "Our own page"}}]`)
	wantText(t, site.Publish().Text("/en/team/"), "Our own page")

	wantText(t, site.Import(onePerson).Problems(), "page.person-list.slug.en", "“Team” already has its address, /en/team/. Give the list another slug")
	published := site.Import(`"pages": [{"id": "person-list", "slug": {"en": "people"}}]`).Publish()
	wantText(t, published.Text("/en/team/"), "Our own page")
	wantText(t, published.Text("/en/people/ola/"), "Ola Testowa")
}

func readFeed(t *testing.T, published *sitetest.Release, path string) *gofeed.Feed {
	t.Helper()
	feed, err := gofeed.NewParser().ParseString(published.Text(path))
	if err != nil || feed.FeedType != "atom" {
		t.Fatalf("%s: %v", path, err)
	}
	return feed
}

func TestAnotherProjectsReaderReadsTheFeedsAndTheirIDsSurviveANewSlug(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(oneAdvisory + "," + onePerson + "," + manyPosts(55))
	published := site.Publish()
	for path, want := range map[string]int{"/en/feed.xml": 50, "/pl/blog/feed.xml": 50, "/pl/podatnosci/feed.xml": 1} {
		if feed := readFeed(t, published, path); len(feed.Items) != want || feed.FeedLink != baseURL+path {
			t.Errorf("%s has %d entries, and says that it is at %s", path, len(feed.Items), feed.FeedLink)
		}
	}
	entry := readFeed(t, published, "/en/feed.xml").Items[0]
	wantText(t, fmt.Sprint(entry.Title, "|", entry.Link, "|", entry.PublishedParsed.Format(time.DateOnly), "|", entry.Authors[0].Name, entry.Categories),
		"Open gate|"+baseURL+"/en/advisories/open-gate/|2030-03-05|Ola Testowa[C++]")
	wantText(t, entry.Content, `href="`+baseURL+`/en/about/"`, "CVE-2099-0001")

	moved := site.Set("advisory.gate", "slug.en", "gate").Set("page.advisory-list", "slug.en", "findings").Publish()
	if again := readFeed(t, moved, "/en/findings/feed.xml").Items[0]; again.GUID != entry.GUID || again.Link != baseURL+"/en/findings/gate/" {
		t.Errorf("the entry %s became %s at %s", entry.GUID, again.GUID, again.Link)
	}
	wantRedirect(t, moved, "/en/advisories/feed.xml", "/en/findings/feed.xml")
	wantRedirect(t, moved, "/en/advisories/open-gate/", "/en/findings/gate/")
}

func TestAnyOf500ArticlesIsThreeSmallRequestsAway(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Import(manyPosts(500) + "," + onePerson).Publish()
	linksIn := func(text string) (paths []string) {
		for _, match := range regexp.MustCompile(`\]\(`+baseURL+`([^)]+)\)`).FindAllStringSubmatch(text, -1) {
			paths = append(paths, match[1])
		}
		return paths
	}
	llms, reached := published.Text("/llms.txt"), 0
	wantValidLLMs(t, llms)
	wantText(t, llms[:strings.Index(llms, "**Good fit**")], "posts 500", "/api/v1/evidence.json")
	for _, index := range slices.DeleteFunc(linksIn(llms), func(path string) bool { return !strings.HasSuffix(path, "/blog/index.all.md") }) {
		for _, mirror := range linksIn(published.Text(index))[1:] {
			if size := len(llms) + len(published.Text(index)) + len(published.Text(mirror)); size >= 200_000 {
				t.Fatalf("%s takes %d bytes", mirror, size)
			}
			reached++
		}
	}
	if evidence := len(published.Text("/api/v1/evidence.json")); reached != 1000 || evidence >= 30_000 || len(llms) > 15_000 {
		t.Errorf("%d mirrors were reached, evidence.json has %d bytes and llms.txt %d", reached, evidence, len(llms))
	}

	wantText(t, published.Text("/en/blog/"), "part 499", "part 480", `rel="next" href="/en/blog/page/2/"`)
	wantText(t, published.Text("/pl/blog/strona/25/"), "część 0<", `rel="prev" href="/pl/blog/strona/24/"`)
	wantText(t, published.Text("/en/tags/topic-3/page/3/"), "part 3<")
	wantAbsent(t, published, "/en/blog/page/26/", "/en/blog/page/1/")
}

func TestTermsAndCredentialsReachThePagesAndTheAgents(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Set("service.web-pentest", "terms.priceFrom", "12 000", "terms.daysMin", "9", "terms.daysMax", "5")
	wantText(t, site.Problems(), "which currency", "less than the fewest days")
	site.Set("service.web-pentest", "terms.currency", "pln", "terms.daysMax", "12").Import(`"credentials": {
		"accreditations": [{"name": "Old seal", "validUntil": "2020-01-01"}, {"name": "New seal", "validUntil": "2999-01-01"}],
		"testimonials": [{"quote": {"en": "Thorough", "pl": "Dokładnie"}, "name": "A client", "service": "web-pentest"}]}`)
	wantText(t, warningsOf(site), "Old seal expired on 2020-01-01")
	wantNoText(t, warningsOf(site), "New seal")

	published := site.Publish()
	wantText(t, published.Text("/en/web-pentest/"), "12,000 PLN", "9–12", "Thorough", `"@type":"Offer"`, `"minPrice":12000`)
	wantText(t, published.Text("/llms.txt"), "Price from: 12,000 PLN", "New seal (valid until 2999-01-01)")
	wantText(t, published.Text("/api/v1/evidence.json"), `"terms":{"priceFrom":12000,"currency":"PLN","daysMin":9,"daysMax":12}`)
	wantNoText(t, published.Text("/api/v1/services.json"), "12000")
}

func TestRenamingOrMovingAParentRedirectsEveryChild(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"pages": [
		{"id": "leaf", "parent": "branch", "title": {"en": "Leaf", "pl": "Liść"}},
		{"id": "branch", "parent": "about", "title": {"en": "Branch"}}]`)
	published := site.Publish()
	wantText(t, published.Text("/en/about/branch/leaf/"), `<a href="/en/about/">`, `<a href="/en/about/branch/">Branch</a>`)
	wantText(t, published.Text("/en/about/branch/index.md"), "- [Leaf]("+baseURL+"/en/about/branch/leaf/)")
	wantText(t, published.Text("/pl/o-nas/branch/lisc/"), "Liść")

	wantRedirect(t, site.Set("page.about", "slug.en", "us").Publish(), "/en/about/branch/leaf/", "/en/us/branch/leaf/")
	moved := site.Set("page.branch", "parent", "").Publish()
	wantRedirect(t, moved, "/en/about/branch/leaf/", "/en/branch/leaf/")
	wantRedirect(t, moved, "/en/us/branch/leaf/index.md", "/en/branch/leaf/index.md")

	wantText(t, site.Set("page.branch", "hidden", "true").Problems(), "page.leaf.parent", "“Branch” has been deleted or hidden")
	wantText(t, site.Import(`"pages": [{"id": "branch", "parent": "leaf", "title": {"en": "Branch"}}]`).Problems(), "lead back to one of them")
	wantText(t, site.Import(`"pages": [{"id": "branch", "parent": "about", "title": {"en": "Branch"}},
		{"id": "bud", "parent": "leaf", "title": {"en": "Bud"}}]`).Problems(), "page.bud.parent", "3 levels deep")
}
