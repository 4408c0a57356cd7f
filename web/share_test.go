package web_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// share returns the path of a new link to an item's draft.
func (b *browser) share(name string) string {
	b.Helper()
	b.wait(6 * time.Second) // It is no double click.
	return b.local(b.follow(b.act(name, "shares", "recipient", "The client", "days", "7", "shown", fmt.Sprint(b.app.state().LatestSave(b.app.draft(name).Item.ID)))).find(`id="link" readonly value="([^"]+)"`))
}

var localAddress = regexp.MustCompile(`(?:href|src|srcset)="(/[^" ]*)`)

// crawl follows every address on a page that stays in the back-office, and returns all that it was given.
func (b *browser) crawl(start string, more ...string) string {
	var all strings.Builder
	seen := map[string]bool{}
	for queue := append(more, start); len(queue) > 0; queue = queue[1:] {
		path, _, _ := strings.Cut(html.UnescapeString(queue[0]), "#")
		if seen[path] || !strings.HasPrefix(path, "/") {
			continue
		}
		seen[path] = true
		got := b.open(path).wantHeader("Referrer-Policy", "no-referrer").wantHeader("X-Robots-Tag", "noindex").wantHeader("Cache-Control", "no-store")
		got.want(got.status == http.StatusOK || got.status == http.StatusSeeOther && !got.sentToSignIn(), "it to work")
		if got.status == http.StatusOK {
			all.WriteString(got.body)
		}
		queue = append(queue, got.header.Get("Location"))
		for _, match := range localAddress.FindAllStringSubmatch(got.body, -1) {
			queue = append(queue, match[1])
		}
	}
	return all.String()
}

func TestASharedDraftShowsItsPageAndNothingElseOfTheDrafts(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.upload("/images", "unused.txt", "SECRET file", "terms.txt", "Public terms")
	editor.save("about", "body.en", "[terms](/files/terms.txt)", "body.pl", "[warunki](/files/terms.txt)")
	publisher.publishReady()
	editor.upload("/images", "own.txt", "The attachment", "other.txt", "SECRET too")
	editor.upload("/images", "chart.png", picture(t, 20))
	editor.upload("/items/"+app.id("terms.txt")+"/file", "terms.txt", "SECRET terms")
	editor.save("consulting", "name.en", "SECRET service")
	editor.save("company", "name", "SECRET name")
	editor.importContent(`"people": [{"id": "new", "name": "SECRET person"}],
		"pages": [{"id": "plans", "title": {"en": "SECRET page"}}],
		"advisories": [{"id": "flaw", "title": {"en": "SECRET flaw"}, "tags": ["web"], "embargo": "2030-01-01T09:00:00Z", "body": {"en": "[a](/files/terms.txt)"}}],
		"caseStudies": [{"id": "other", "title": {"en": "SECRET study"}, "date": "2027-01-01"},
			{"id": "bank", "hidden": true, "title": {"en": "A bank", "pl": "Pewien bank"}, "date": "2027-01-02", "authors": ["new"], "services": ["consulting"], "tags": ["web"],
			"body": {"en": "![Chart](/images/chart) [own](/files/own.txt) [terms](/files/terms.txt)\n\n::articles\n\n::people\n\n::services", "pl": "Po polsku"}}]`)

	link, client := editor.share("bank"), app.browser()
	client.open(link).wantText("<h1>A bank").wantText(`content="noindex, nofollow"`).wantHeader("Content-Security-Policy", "default-src 'none'").wantNoText("<script type=\"module\"")
	var guesses []string
	for _, path := range []string{
		"/files/unused.txt", "/files/other.txt", "/en/secret-page/", "/en/advisories/secret-flaw/", "/en/case-studies/", "/en/consulting/index.md",
		"/llms-full.txt", "/sitemap.xml", "/api/v1/articles.json", "/en/search.json", "/en/feed.xml",
	} {
		guesses = append(guesses, link+path)
	}
	all := client.crawl(link, guesses...)
	for _, want := range []string{"Po polsku", "Twoje komentarze", "The attachment", "Public terms", "\x89PNG", "--paper"} {
		if !strings.Contains(all, want) {
			t.Errorf("the link does not lead to %q", want)
		}
	}
	if at := strings.Index(strings.ToUpper(all), "SECRET"); at >= 0 {
		t.Errorf("the link leads to another draft: %q", all[max(at-80, 0):min(at+40, len(all))])
	}
}

func TestTheReaderOfALinkLeavesAComment(t *testing.T) {
	t.Parallel()
	app := newDemo(t, withMail)
	editor, client := app.signIn(model.Editor), app.browser().navigating()
	editor.save("about", "body.pl", "Mamy 12 klientów.")
	editor.act("about", "comments", admin.CommentField, "Between us")
	link, other := editor.share("about"), editor.share("about")

	client.header.Set("Origin", "null")
	form := client.open(link+"?lang=pl").wantNoText("Between us").button("Wyślij").Set(admin.PassageField, "12 klientów").Set(admin.CommentField, "Jest <b>13</b>")
	form.Action, _, _ = strings.Cut(form.Action, "#")
	client.submit(form).wantText("Wpisz swoje imię").wantText("Jest <b>13</b>").wantHeader("Referrer-Policy", "no-referrer")
	client.submit(form.Set("name", "Ola"))
	got := client.submit(form).wantText("Dziękujemy")
	got.want(strings.Count(got.body, "Jest &lt;b&gt;13") == 1, "the comment once, as text")
	app.browser().open(other).wantNoText("Jest")

	app.wantMail("editor: 1 new comment on a draft that you shared")
	editor.edit("about").wantText("Ola, through the link for The client").wantText("2 links show this draft")
	if comments, err := app.Store.Comments(t.Context(), app.draft("about").Item.ID); err != nil || comments[1].Path != "body.pl" {
		t.Errorf("the comments are %v (%v)", comments, err)
	}

	for i := 1; i < model.MaxShareComments; i++ {
		client.postForm(form.Set(admin.CommentField, fmt.Sprint(i)))
	}
	client.submit(form.Set(admin.CommentField, "One more")).wantText("Poproś o nowy link")
	editor.submit(editor.reviewOf("about").button("Revoke"))
	client.submit(form).wantRefusal(http.StatusNotFound, "Ten link nie działa").wantText("One more")
}

func TestALinkEnds(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(app *app, editor *browser){
		"at its time": func(app *app, _ *browser) { app.wait(7 * 24 * time.Hour) },
		"when it is revoked": func(app *app, _ *browser) {
			b := app.signIn(model.Publisher)
			b.submit(b.reviewOf("about").button("Revoke"))
		},
		"with its item":        func(_ *app, editor *browser) { editor.act("about", "delete") },
		"with its maker's job": func(app *app, _ *browser) { app.signIn(model.Admin).changeUser("editor@example.com", "disable") },
	} {
		t.Run(name, func(t *testing.T) {
			app := newDemo(t)
			editor, client := app.signIn(model.Editor), app.browser()
			link := editor.share("about")
			stylesheet := client.open(link).find(`rel="stylesheet" href="([^"]+)"`)
			end(app, editor)
			client.open(link).wantRefusal(http.StatusNotFound, "This link does not work")
			client.open(stylesheet).wantStatus(http.StatusNotFound)
		})
	}
}

func TestALinkGivesNoFileThatAnotherItemHasUnderEmbargo(t *testing.T) {
	app, _, editor := withLiveKey(t)
	editor.importContent(`"advisories": [
		{"id": "flaw", "title": {"en": "Flaw"}, "embargo": "2030-01-15T09:30:00Z", "body": {"en": "[a](/files/key.txt) [b](/files/poc.txt)"}},
		{"id": "old", "title": {"en": "Old"}, "embargo": "2026-01-01T09:30:00Z", "body": {"en": "[a](/files/key.txt) [b](/files/poc.txt)"}}]`)
	editor.upload("/images", "poc.txt", "Secret")
	editor.replaceKey("Secret")
	other, own := editor.share("old"), editor.share("flaw")
	for _, file := range []string{"/files/key.txt", "/files/poc.txt"} {
		app.browser().open(other + file).wantNoText("Secret")
		app.browser().open(own + file).wantText("Secret")
	}
}

func TestALinkShowsNothingThatATokenWroteUntilAPersonLetsIt(t *testing.T) {
	app, _, editor := withLiveKey(t)
	editor.save("about", "title.en", "By a person")
	link, program, client := editor.share("about"), editor.withToken("Helper"), app.browser()
	const button = "I have read it: show the new text"
	editor.reviewOf("about").wantNoText(button)

	program.patchAbout("Unread [key](/files/key.txt)")
	program.patch("", `"files": [{"name": "key.txt", "data": "TmV3"}]`).wantStatus(http.StatusOK)
	editor.save("about", "description.en", "Typed on top")
	client.open(link).wantText("By a person").wantNoText("Unread")
	client.open(link + "/files/key.txt").wantText("Old")

	read := editor.reviewOf("about").button(button)
	program.patchAbout("Later [key](/files/key.txt)")
	editor.submit(read)
	client.open(link).wantText("Unread").wantNoText("Later")
	client.open(link + "/files/key.txt").wantText("New")
	editor.reviewOf("about").wantText(button)
}

func TestALinkDoesNotComeBackFromTheBin(t *testing.T) {
	app, _, editor := twoPeople(t)
	link, last := editor.share("about"), app.draft("about")
	editor.act("about", "delete")
	id := last.Item.ID
	editor.post("/items/"+string(id)+"/restore", "revision", fmt.Sprint(last.ID), "from", fmt.Sprint(app.state().Head(id)))
	app.wantDraft("about", "title.en", last.Item.Values["title.en"])
	app.browser().open(link).wantStatus(http.StatusNotFound)
}
