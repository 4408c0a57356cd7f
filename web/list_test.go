package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func threePosts(t *testing.T) (*app, *browser) {
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.importContent(`"people": [{"name": "Ola", "jobTitle": {"en": "Tester", "pl": "Testerka"}}], "posts": [
		{"title": {"en": "Beta"}, "date": "2026-05-01", "tags": ["XSS"], "authors": ["ola"]},
		{"title": {"en": "Ćma"}, "date": "2026-01-01", "tags": ["xss", "API"]},
		{"title": {"en": "Delta"}, "date": "2026-03-01", "body": {"en": "[Beta](/en/blog/beta/)"}}]`)
	return app, staff
}

func TestAListSortsAndFilters(t *testing.T) {
	t.Parallel()
	app, staff := threePosts(t)
	staff.submit(staff.edit("delta").button("Not ready"))
	for query, want := range map[string]string{
		"": "Beta Delta Ćma", "sort=oldest": "Ćma Delta Beta", "sort=title": "Beta Ćma Delta", "sort=state": "Beta Ćma Delta",
		"tag=xss": "Beta Ćma", "author=" + app.id("ola"): "Beta", "status=held": "Delta",
		"from=2026-01-02&to=2026-03-01": "Delta", "tag=api&from=2026-02-01": "",
	} {
		var titles []string
		for _, match := range regexp.MustCompile(`<a href="/items/post-\w+">([^<]+)`).FindAllStringSubmatch(staff.open("/posts?"+query).body, -1) {
			titles = append(titles, match[1])
		}
		if got := strings.Join(titles, " "); got != want {
			t.Errorf("?%s lists %q, want %q", query, got, want)
		}
	}
}

func (b *browser) withTicked(do string, fields ...string) answer {
	b.Helper()
	return b.post("/selection", append(fields, "do", do, "_back", "/posts", "selected", b.selected("beta"), "selected", b.selected("cma"))...)
}

func TestAListActsOnSeveralItemsOrOnNone(t *testing.T) {
	t.Parallel()
	app, staff := threePosts(t)
	staff.follow(staff.withTicked("hold")).wantText("Marked as not ready")
	app.wantReadiness("cma", model.ReadinessHeld)
	app.wantReadiness("delta", model.ReadinessReady)
	staff.withTicked("ready")
	app.wantReadiness("beta", model.ReadinessReady)

	staff.withTicked("tag", "with", "api")
	staff.withTicked("untag", "with", "xss")
	if tags := append(app.draft("beta").Item.Tags(), app.draft("cma").Item.Tags()...); strings.Join(tags, " ") != "API API" {
		t.Errorf("the tags are %v", tags)
	}
	staff.follow(staff.withTicked("tag")).wantText("Enter a tag")
	staff.follow(staff.post("/selection", "do", "hide", "_back", "/posts")).wantText("Tick at least one item")

	beta, cma := app.selected("beta"), app.selected("cma")
	colleague := app.signIn(model.Editor)
	colleague.save("cma", "description.en", "Newer")
	for _, do := range []string{"hide", "ready"} {
		staff.follow(staff.post("/selection", "do", do, "selected", beta, "selected", cma)).wantText("editor@example.com changed “Ćma”")
	}
	app.wantDraft("beta", "hidden", "false")
	colleague.submit(colleague.edit("beta").button("Not ready"))
	staff.follow(staff.post("/selection", "do", "ready", "selected", beta)).wantText("has been marked as not ready")
	app.wantReadiness("beta", model.ReadinessHeld)
}

func TestDeletingSeveralItemsSaysFirstWhatItBreaks(t *testing.T) {
	t.Parallel()
	app, staff := threePosts(t)
	question := staff.withTicked("delete").wantText("These items use them").wantText("Delta")
	app.wantDraft("beta", "date", "2026-05-01")
	staff.submit(question.button("Delete")).wantText("Put in the bin: 2").wantNoText("Ćma")
	staff.open("/bin").wantText("Ćma").wantText("Beta")
}

func TestDeletingSeveralItemsWithAColleagueInBetween(t *testing.T) {
	t.Parallel()
	app, staff := threePosts(t)
	colleague := app.signIn(model.Editor)
	question := staff.withTicked("delete").wantNoText("Nothing was deleted")
	colleague.save("cma", "description.en", "Newer")
	staff.submit(question.button("Delete")).wantText("editor@example.com changed “Ćma”").wantNoText("Delete these?")
	app.wantDraft("cma", "description.en", "Newer")

	question = staff.withTicked("delete")
	colleague.save("about", "body.en", "[Beta](/en/blog/beta/)")
	question = staff.submit(question.button("Delete")).wantText("Nothing was deleted")
	staff.submit(question.button("Delete")).wantText("Put in the bin: 2")
}

func TestReviewWarnsThatTheKeyForSecurityReportsIsReplaced(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	const key = "-----BEGIN PGP PUBLIC KEY BLOCK-----\n"
	admin := app.signIn(model.Admin)
	admin.upload("/images", "key.asc", key+"first")
	admin.save("settings", "securityKey", app.id("key.asc"))
	admin.publish()
	editor.upload("/items/"+app.id("key.asc")+"/file", "key.asc", key+"second")
	publisher.open("/review").wantText("security.txt names")
	admin.save("settings", "securityKey", "")
	publisher.open("/review").wantText("security.txt names")
}

func TestAFileIsReplacedAndRenamedWithoutLosingItsAddress(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.header.Set("Accept", "application/json")
	staff.upload("/images", "report.pdf", "%PDF-1.4 first").wantText("[report.pdf](/files/report.pdf)")
	staff.header.Del("Accept")
	staff.save("web-pentest", "sampleReport", app.id("report.pdf"))
	staff.publish()

	replace := "/items/" + app.id("report.pdf") + "/file"
	shown := staff.edit("report.pdf").button("Replace")
	staff.upload(replace, "notes.txt", "Text").wantRefusal(http.StatusUnprocessableEntity, "another type of file than report.pdf")
	staff.follow(staff.upload(replace, "second edition.pdf", "%PDF-1.4 second")).wantText("Its address stays")
	// The same again is a double click. Anything else from that screen would undo a colleague's work.
	staff.follow(staff.uploadWith(shown, "report.pdf", "%PDF-1.4 second")).wantText("Its address stays")
	staff.uploadWith(shown, "report.pdf", "%PDF-1.4 third").wantRefusal(http.StatusUnprocessableEntity, "has been replaced since")
	staff.open(replace).wantText("second").wantHeader("Content-Security-Policy", "sandbox")
	staff.open("/preview/files/report.pdf").wantText("second").wantHeader("Content-Type", "application/pdf")
	staff.open("/review").wantText("The file has been replaced").wantNoText("security.txt names")
	app.get("/files/report.pdf").wantText("first")

	staff.save("report.pdf", "name", "sample.pdf")
	staff.publish()
	app.get("/files/report.pdf").wantStatus(http.StatusMovedPermanently).wantHeader("Location", "/files/sample.pdf")
	app.get("/files/sample.pdf").wantText("second")
	staff.open("/items/" + app.id("sample.pdf") + "/delete").wantText("Web application")
}
