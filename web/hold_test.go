package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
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
