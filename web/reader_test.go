package web_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/formtest"
)

const firefox = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"

// read asks the public side some times, with more headers as pairs of name and value, and collects the count.
func (a *app) read(times int, path, userAgent string, headers ...string) {
	a.Helper()
	for range times {
		request := httptest.NewRequest(http.MethodGet, path, nil)
		for pair := range slices.Chunk(append(headers, "User-Agent", userAgent), 2) {
			request.Header.Set(pair[0], pair[1])
		}
		a.record(a.public, request)
	}
	a.ok(a.edge.HandIn(a.Context()))
	a.ok(a.Collector.Collect(a.Context()))
}

var tags = regexp.MustCompile(`<[^>]*>`)

// card is the words of the part of a screen that starts with a heading.
func (a answer) card(heading string) answer {
	a.t.Helper()
	_, rest, _ := strings.Cut(a.wantText(heading).body, heading)
	inside, _, _ := strings.Cut(rest, "</section>")
	a.body = model.OneLine(tags.ReplaceAllString(inside, " "))
	return a
}

func TestReadersShowsWhoReadWhatAndInWhichForm(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	app.signIn(model.Editor).open("/readers").wantText("does not count its readers")
	app.read(9, "/en/", "GPTBot")
	app.openInbox().read(7, "/en/developers/", "GPTBot")
	app.wait(10 * 24 * time.Hour)
	app.read(3, "/en/about/", "GPTBot")
	app.read(2, "/en/about/", "Claude-User", "Accept", "text/markdown")
	app.read(1, "/en/about.md", "PerplexityBot")
	app.read(4, "/llms.txt", "Claude-User")
	app.read(5, "/en/contact/", "Googlebot")
	app.read(8, "/en/contact", "GPTBot")
	app.read(2, "/pl/?utm_source=chatgpt.com", firefox)
	staff := app.signIn(model.Editor)

	staff.open("/").wantText("17 reads by AI agents in the last 30 days, most of all by GPTBot").wantText("Assistants sent 2 visits")
	week := staff.open("/readers?period=7d")
	week.card("10 reads by AI agents").wantText("request 6 AI search 1 AI training 3").wantText("25 Jan 2027: 10")
	week.card("Which AI agents came").wantText("request 6 GPTBot OpenAI · AI training 3 PerplexityBot").wantNoText("Googlebot")
	week.card("What AI agents read").wantText("/en/about/ 6 /llms.txt 4")
	week.card("In which form").wantText("for agents 4 Pages, as Markdown 3 Pages, as HTML 3")
	week.card("Visits sent by assistants").wantText("ChatGPT 2 Where they landed /pl/ 2")
	week.card("Pages that no AI agent has read").wantText("/en/contact/").wantText("/en/developers/").wantNoText("/en/about/")
	week.card("What these figures are").wantText("User-Agent claims").wantText("cache").wantText("plain hosting")

	staff.open("/readers?period=12m").card("17 reads by AI agents").wantText("Jan 2027: 17").wantText("Feb 2026: 0")
	staff.open("/readers?agent=GPTBot").card("What AI agents read").wantText("/en/developers/ 7 /en/about/ 3").wantNoText("llms")
	staff.open("/readers?address=/en/about/").wantText("6 reads by AI agents").wantText("PerplexityBot")
}

func TestAMissingAddressGetsARedirect(t *testing.T) {
	t.Parallel()
	app := newDemo(t).openInbox()
	for _, path := range []string{"/stara%20oferta-%C5%BC", "/.env", "/api/v1/prices.json", "/%3Cb%3Ebold"} {
		app.read(2, path, firefox)
	}
	staff := app.signIn(model.Editor).navigating()
	screen := staff.open("/readers").wantText("/<b>bold").wantNoText("from=%2Fapi")
	screen.want(!strings.Contains(screen.body, "<b>"), "it escaped")
	screen.card("Addresses that gave 404").wantText("/stara oferta-ż 2 requests Add a redirect").wantText("/api/v1/prices.json").wantNoText(".env")
	form := func() formtest.Form {
		return staff.open(screen.find(`href="([^"]*from=%2Fstara[^"]*)"`)).button("Add a redirect")
	}
	staff.submit(form()).wantText("Choose a page, or type an address")
	staff.submit(form().Set("to", "/en/typo/")).wantText("There is no page at /en/typo/").wantText(`value="/en/typo/"`)
	for range 2 {
		staff.submit(form().Set("page", "/pl/uslugi/")).wantText("now redirects to").card("Addresses that gave 404").wantNoText("oferta")
	}
	staff.submit(form().Set("page", "/pl/")).wantText("already redirects to /pl/uslugi/")
	app.signIn(model.Publisher).publish(app.everyChange()...)
	app.get("/stara%20oferta-%C5%BC").wantHeader("Location", "/pl/uslugi/")
}

func TestVersionsShowWhoStillCallsEach(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Admin)
	staff.open("/versions").wantText("Readers are not being counted")
	app.openInbox().read(3, "/api/v1/services.json", "curl/8")
	app.read(1, "/api/v1/company.json", "ChatGPT-User")
	app.read(5, "/api/services.json", "curl/8")
	staff.open("/versions").card("Who called v1").wantText("Other programs last on 15 Jan 2027 3 ChatGPT-User last on 15 Jan 2027 1")
}
