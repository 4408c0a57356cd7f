package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (b *browser) publishWith(id string) {
	b.Helper()
	b.submit(b.submit(b.open("/review").button("Check the ticked").Tick("change", id, true)).button("Publish now")).wantText("is live")
}

func TestHeldTextThatComesBackIsHeldAgain(t *testing.T) {
	t.Parallel()
	deleteIt := func(b *browser) { b.act("mobile-pentest", "delete") }
	for name, way := range map[string]struct{ away, back func(*browser) }{
		"from the bin":  {deleteIt, func(b *browser) { b.submit(b.open("/bin").button("Restore")) }},
		"by Bring back": {deleteIt, func(b *browser) { b.submit(b.open("/services").button("Bring")) }},
		"by an undo": {
			func(b *browser) {
				b.submit(b.previewContent(strings.Replace(b.open("/transfer/content").body, "Secret", "Agreed", 1)).button("Import into"))
			},
			func(b *browser) { b.undo(2) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			app, publisher, editor := twoPeople(t)
			id := app.id("mobile-pentest")
			editor.save("mobile-pentest", "summary.en", "Secret")
			editor.press("mobile-pentest", "Not ready")
			way.away(editor)
			publisher.publishWith(id)
			way.back(editor)
			app.wantDraft("mobile-pentest", "summary.en", "Secret")
			editor.edit("mobile-pentest").wantText("has been brought back")
			app.wantReadiness("mobile-pentest", model.ReadinessHeld)
		})
	}
}

func TestTextThatWasPublicComesBackReady(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	id := app.id("mobile-pentest")
	editor.press("mobile-pentest", "Not ready")
	editor.act("mobile-pentest", "delete")
	publisher.publishWith(id)
	editor.submit(editor.open("/bin").button("Restore"))
	app.wantReadiness("mobile-pentest", model.ReadinessReady)
}

func TestHoldOutlastsAScheduleOfEarlierText(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.press("about", "Not ready")
	editor.save("about", "title.en", "Seen")
	form := publisher.open("/review?only="+app.id("about")).button("Schedule").Set("at", "2027-01-15T10:30")
	editor.save("about", "body.en", "Secret")
	publisher.submit(form)
	app.wait(30 * time.Minute)
	app.ok(app.Publisher.Tick(t.Context()))
	app.get("/en/about/").wantText("Seen").wantNoText("Secret")
	app.wantReadiness("about", model.ReadinessHeld)
}

func TestDiscardedScheduleLeavesNoHoldBehind(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("about", "body.en", "Later")
	publisher.schedule("about", "2027-02-01T09:00").wantNoText("This replaces")
	publisher.schedule("about", "2027-02-02T09:00").wantText("This replaces")
	editor.submit(editor.press("about", "Discard draft").button("Discard draft"))
	editor.save("about", "body.en", "Months later")
	app.wantReadiness("about", model.ReadinessReady)
}

func TestUntickHoldsThoughTheAnswerToTheTickWasLost(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.post("/pages", "title", "Flaw")
	review := publisher.open("/review")
	publisher.autosave(review.button("Check the ticked").Tick("change", app.id("flaw"), true))
	publisher.autosave(review.button("Check the ticked"))
	app.wantReadiness("flaw", model.ReadinessHeld)
}

func TestEditsAfterASchedule(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.post("/pages", "title", "Flaw")
	editor.press("flaw", "Ready to publish")
	want := map[string]model.Readiness{"flaw": model.ReadinessHeld, "about": model.ReadinessHeld, "faq": model.ReadinessReady}
	for name := range want {
		editor.save(name, "description.en", "Agreed")
		publisher.schedule(name, "2027-01-15T10:30")
		editor.save(name, "description.en", "Unfinished")
	}
	editor.edit("flaw").wantText("Later edits stay back")
	editor.edit("faq").wantText("Later edits become ready")
	editor.press("about", "Keep later edits back")
	app.wait(30 * time.Minute)
	app.ok(app.Publisher.Tick(t.Context()))
	for name, readiness := range want {
		app.get("/en/" + name + "/").wantText("Agreed")
		app.wantReadiness(name, readiness)
	}
}

func TestWithoutScriptsAChoiceOfReadinessSavesTheForm(t *testing.T) {
	app, colleague, author := twoPeople(t)
	choose := func(on answer, choice, text string) answer {
		do := on.find(`name="` + admin.DoField + `" value="(mark ` + choice + ` [^"]+)"`)
		return author.submit(on.button("Save draft").Set("description.en", text).Set(admin.DoField, do))
	}
	for _, choice := range []model.Readiness{model.ReadinessReady, model.ReadinessHeld} {
		choose(author.edit("about"), string(choice), "Typed as "+string(choice))
		app.wantDraft("about", "description.en", "Typed as "+string(choice))
		app.wantReadiness("about", choice)
	}
	open := author.edit("about")
	colleague.save("about", "body.en", "Unseen")
	choose(open, "ready", "Saved all the same").wantText("publisher@example.com changed").wantText("Saved all the same")
	app.wantReadiness("about", model.ReadinessHeld)
}

func TestRollbackNamesTheScheduleThatItStops(t *testing.T) {
	_, publisher, _ := twoPeople(t)
	publisher.save("about", "description.en", "Wrong")
	publisher.publishReady()
	publisher.save("about", "body.en", "Later")
	publisher.schedule("about", "2027-02-01T09:00")
	publisher.open("/releases/1/rollback").wantText("stops the whole schedule for 1 Feb 2027, 09:00")
	publisher.rollBackTo("1").wantText("which the rollback stops")
}

func TestReviewNamesNoAuthorWhoseWorkWasDiscarded(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("about", "description.en", "Dropped")
	editor.act("about", "discard")
	publisher.save("about", "description.en", "Kept")
	app.signIn(model.Admin).open("/review").wantText("publisher@example.com").wantNoText("editor@example.com")
}

func TestReviewNamesWhoReorderedServicesAfterTheMenusAreDiscarded(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.post("/items/"+app.id("mobile-pentest")+"/move", "direction", "up")
	publisher.save("navigation", "footer", "")
	publisher.submit(publisher.press("navigation", "Discard draft").button("Discard draft"))
	publisher.save("navigation", "footer", "")
	app.signIn(model.Admin).open("/review").wantText("publisher@example.com").wantText("editor@example.com")
}

func TestAScheduleOfTextThatHasBeenCorrectedSinceSaysSo(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("about", "body.en", "[Gone](/en/nowhere/)")
	form := publisher.open("/review").button("Schedule").Set("at", "2027-02-01T09:00")
	editor.save("about", "body.en", "Corrected")
	again := publisher.submit(form).wantText("has been edited since").wantNoText("/en/nowhere/")
	publisher.submit(again.button("Schedule").Set("at", "2027-02-01T09:00")).wantText("Scheduled.")
	app.wantReadiness("about", model.ReadinessScheduled)
}
