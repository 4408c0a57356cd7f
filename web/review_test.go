package web_test

import (
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

// twoPeople is a demo with a publisher and an editor at their browsers.
func twoPeople(t *testing.T) (app *app, publisher, editor *browser) {
	t.Helper()
	t.Parallel()
	app = newDemo(t)
	return app, app.signIn(model.Publisher).navigating(), app.signIn(model.Editor).navigating()
}

func (b *browser) press(name, label string) answer {
	b.Helper()
	return b.submit(b.edit(name).button(label))
}

func (b *browser) publishReady() answer {
	b.Helper()
	return b.submit(b.open("/review").button("Publish now"))
}

func (b *browser) schedule(name, at string) answer {
	b.Helper()
	return b.submit(b.open("/review?only="+b.id(name)).button("Schedule").Set("at", at))
}

func TestUntickAndNoteOutlastAFailedPublishAndARestart(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("web-pentest", "summary.en", "Not agreed yet")
	editor.save("company", "description.en", "Agreed")
	app.bucketFault.Store(&bucket.Error{Cause: bucket.DiskFull, Err: syscall.ENOSPC})
	form := publisher.open("/review").button("Publish now").Tick("change", app.id("web-pentest"), false).Set("note", "For Monday")
	publisher.submit(form).wantText("did not finish")
	app.bucketFault.Store(nil)
	app.restart()

	editor.open("/review").wantText("1 not ready").wantText("Marked as not ready by publisher@example.com").wantNoText("For Monday")
	publisher.open("/review").wantText("1 of 2 changes").wantText("For Monday</textarea>")
	publisher.publishReady().wantText("Release 2 is live").wantText("1 not ready")
	app.get(webJSON).wantNoText("Not agreed yet")
	publisher.open("/review").wantNoText("For Monday")
}

func TestPublishShowsAgainWhatWasKeptBackSinceTheReview(t *testing.T) {
	t.Parallel()
	for name, meanwhile := range map[string]func(publisher, editor *browser){
		"held":      func(_, editor *browser) { editor.press("privacy", "Not ready") },
		"discarded": func(_, editor *browser) { editor.press("privacy", "Discard draft") },
		"deleted":   func(_, editor *browser) { editor.act("privacy", "delete") },
		"hidden":    func(_, editor *browser) { editor.save("privacy", "hidden", "true") },
		"rolled back and corrected": func(publisher, editor *browser) {
			publisher.submit(publisher.open("/review").button("Publish now").Set("note", "From another tab"))
			publisher.rollBackTo("1")
			editor.save("privacy", "title.en", "Corrected")
		},
		"scheduled": func(publisher, _ *browser) { publisher.schedule("privacy", "2027-02-01T09:00") },
	} {
		t.Run(name, func(t *testing.T) {
			app, publisher, editor := twoPeople(t)
			editor.save("privacy", "title.en", "Second thoughts")
			reviewed := publisher.open("/review").button("Publish now")
			meanwhile(publisher, editor)
			publisher.submit(reviewed).wantRefusal(http.StatusUnprocessableEntity, "since this screen was shown").wantText("Review and publish")
			app.get("/en/privacy/").wantNoText("Second thoughts")
		})
	}
}

func TestNewPageIsHeldUntilOneTickOrOneButton(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.submit(editor.open("/pages").button("Add page").Set("title", "Flaw")).wantText("It is new")
	editor.open("/pages?status=held").wantText("Not ready (1)").wantText("/en/flaw/").wantNoText("/en/about/")
	editor.open("/?state=ready").wantText("No change is in this state")

	ready := editor.edit("flaw").button("Ready to publish")
	publisher.save("flaw", "body.en", "Nobody else has seen this")
	editor.submit(ready).wantText("publisher@example.com changed “Flaw” a moment ago")
	app.wantReadiness("flaw", model.ReadinessHeld)

	publisher.submit(publisher.open("/review").button("Check the ticked").Tick("change", app.id("flaw"), true)).wantText("Publish 1 change")
	publisher.publishReady()
	app.get("/en/flaw/").wantStatus(http.StatusOK)
}

func TestOneItemIsScheduledWithoutTouchingTheOthers(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("company", "description.en", "Ready")
	editor.post("/pages", "title", "Flaw")
	publisher.schedule("flaw", "2027-03-28T02:30").wantText("does not exist").wantText("Only this item")
	app.wantReadiness("flaw", model.ReadinessHeld)
	home := publisher.schedule("flaw", "2027-02-01T09:00").wantText("1 scheduled").wantText("Publish 1 change")
	editor.edit("flaw").wantText("Scheduled for 1 Feb 2027, 09:00")

	cancel := home.button("Cancel")
	for range 2 {
		publisher.submit(cancel).wantText("The schedule is cancelled")
	}
	app.wantReadiness("flaw", model.ReadinessHeld)
	app.wantReadiness("company", model.ReadinessReady)
}

func TestDeletingAScheduledPageOffersToTakeItOut(t *testing.T) {
	t.Parallel()
	for choice, status := range map[string]int{"drop": http.StatusNotFound, "keep": http.StatusOK} {
		t.Run(choice, func(t *testing.T) {
			app, publisher, editor := twoPeople(t)
			editor.post("/pages", "title", "Flaw")
			publisher.schedule("flaw", "2027-01-15T10:30")
			question := editor.press("flaw", "Delete").wantText("It is in a schedule").button("Delete")
			if question.Fields.Get("schedule") != "drop" {
				t.Error("the safe answer is not the default")
			}
			editor.submit(question.Set("schedule", choice)).wantText("is in the bin")
			app.wait(30 * time.Minute)
			app.ok(app.Publisher.Tick(t.Context()))
			app.get("/en/flaw/").wantStatus(status)
		})
	}
}

func TestDeletingWhatOthersNeedWarnsFirstAndTheReviewNamesIt(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("about", "body.en", "See [privacy](/en/privacy/).")
	publisher.publishReady()
	editor.follow(editor.save("privacy", "hidden", "true")).wantText("“About us” links here")
	editor.press("privacy", "Discard draft")

	question := editor.press("privacy", "Delete").wantText("blocks the publish").wantText("About us")
	editor.submit(question.button("Delete")).wantText("is in the bin")
	publisher.open("/review").wantText("/en/privacy/ needs “Privacy").wantText("being taken off the site").wantText("Go to the change to")

	editor.post("/pages", "title", "Flaw")
	editor.save("faq", "body.en", "See [this](/en/flaw/).")
	publisher.open("/review").wantText("needs “Flaw”, whose change is not being published")
	app.wantReleases(2)
}

func TestRenamedImageKeepsWorking(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.upload("/images", "img-1.png", picture(t, 10))
	editor.save("about", "body.en", "![](/images/img-1)")
	editor.save("img-1", "name", "te", "alt.en", "The team", "alt.pl", "Zespół")
	editor.save("te", "name", "team")
	app.wantDraft("team", "formerNames", "img-1")
	publisher.publishReady().wantText("Release 2 is live")
	app.get("/en/about/").wantText("/assets/team-10.")

	editor.follow(editor.upload("/images", "img-1.png", picture(t, 20))).wantText(`value="img-1-2"`)
	editor.press("team", "Delete").wantText("About us")

	moved := newApp(t).signIn(model.Admin)
	moved.post(moved.preview("/transfer/content", "site.json", editor.open("/transfer/content").body))
	moved.publish().wantText("Release 1 is live")
}

func TestRestoredPageIsTheOneBlamedForItsSlug(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	old := app.id("privacy")
	editor.act("privacy", "delete")
	editor.post("/pages", "title", "Your data")
	editor.save("your-data", "slug.en", "privacy")
	publisher.publish().wantText("Release 2 is live")
	editor.submit(editor.open("/bin").button("Restore")).wantText("“Your data” already has the address")
	editor.edit("your-data").wantNoText("already has the address")
	publisher.open("/review").wantText(old + "#field-slug.en")
}

func TestDiscardSaysWhoseWorkGoesAndTakesOnlyWhatItsScreenShowed(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	publisher.save("about", "title.en", "Mine")
	stale := publisher.edit("about").button("Discard draft")
	editor.save("about", "body.en", "An afternoon of work")
	question := publisher.submit(stale).wantText("unpublished work by editor@example.com").wantText("afternoon").button("Discard draft")
	editor.save("about", "body.pl", "I wieczór")
	question = publisher.submit(question).wantText("a moment ago").wantText("wieczór").button("Discard draft")
	publisher.submit(question).wantText("Nothing to publish")

	editor.post("/items/"+app.id("mobile-pentest")+"/move", "direction", "up")
	editor.edit("navigation").wantNoText("Discard draft")
	editor.save("navigation", "footer", "")
	editor.press("navigation", "Discard draft")
	if first := app.state().Drafts.Items(model.KindService)[0]; first.Handle() != "mobile-pentest" {
		t.Errorf("the first service is %s", first.Handle())
	}
	editor.submit(editor.open("/services").button("Put the order back")).wantText("Nothing to publish")
}

func TestPublisherIsNotCountedProblemsThatOnlyAnAdminCanOpen(t *testing.T) {
	app, publisher, _ := twoPeople(t)
	admin := app.signIn(model.Admin)
	admin.save("settings", "timeZone", "Europe/Warsow")
	admin.open("/").wantText("Problems <strong>1")
	publisher.open("/").wantText("Problems <strong>0").wantText("15 Jan 2027, 10:00")
}
