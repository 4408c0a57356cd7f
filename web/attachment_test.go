package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// flawWithEveryAttachment also replaces a file that is public already.
func flawWithEveryAttachment(t *testing.T) (*app, *browser) {
	t.Helper()
	t.Parallel()
	app, staff := embargoedFlaw(t)
	staff.upload("/images", "register.pdf", "%PDF-1.4 nothing yet")
	staff.save("register.pdf", "always", "true")
	staff.follow(staff.post("/publish", "change", app.tick("register.pdf"))).wantText("is live")
	staff.save("zeroday", "body.en", app.draft("zeroday").Item.Get("body.en")+" [All](/files/register.pdf)")
	staff.upload("/items/"+app.id("register.pdf")+"/file", "register.pdf", "%PDF-1.4 with the zeroday")
	return app, staff
}

// publishAfterTheEmbargo runs what is due, and then publishes what is ready.
func (a *app) publishAfterTheEmbargo() {
	a.Helper()
	a.wait(3 * time.Hour)
	a.ok(a.Publisher.Tick(a.Context()))
	staff := a.signIn(model.Publisher)
	staff.save("about", "body.en", "Unrelated")
	staff.publishReady()
	a.get("/en/about/").wantText("Unrelated")
}

func TestAttachmentsStayBackWithTheirItem(t *testing.T) {
	t.Parallel()
	withdrawals := map[string]func(*browser){
		"not ready": func(b *browser) { b.act("zeroday", "readiness", "state", "held") },
		"not ready, in a list": func(b *browser) {
			b.post("/selection", "do", "hold", "_back", "/advisories", "selected", b.selected("zeroday"))
		},
		"deleted": func(b *browser) { b.act("zeroday", "delete") },
		"put off": func(b *browser) { b.save("zeroday", "embargo", "2027-02-01T12:00:00Z") },
		"put off and hidden": func(b *browser) {
			b.save("zeroday", "embargo", "2027-02-01T12:00:00Z", "hidden", "true")
		},
		"put off and rewritten": func(b *browser) {
			b.save("zeroday", "embargo", "2027-02-01T12:00:00Z", "body.en", "No links")
		},
		"hidden, and that published": func(b *browser) {
			b.save("zeroday", "hidden", "true")
			b.follow(b.post("/publish", "change", b.tick("zeroday")))
		},
	}
	for name, withdraw := range withdrawals {
		for when, scheduled := range map[string]bool{"scheduled": true, "ready": false} {
			t.Run(when+", then "+name, func(t *testing.T) {
				app, staff := flawWithEveryAttachment(t)
				if scheduled {
					staff.scheduleForTheEmbargo().wantText("Scheduled.")
				}
				withdraw(staff)
				app.publishAfterTheEmbargo()
				app.wantNothingOfTheFlawUploaded()
				app.get("/files/register.pdf").wantText("nothing yet")
			})
		}
	}
}

func TestAttachmentsThatAreAddedToAHeldItemStayBack(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.post("/advisories", "title", "Zeroday")
	staff.upload("/images", "proof.pdf", flawReport, "notes.txt", "zeroday", "shot.png", picture(t, 33))
	staff.save("proof.pdf", "always", "true")
	staff.save("zeroday", "embargo", "2027-01-15T11:00:00Z", "body.en", "[Proof](/files/proof.pdf) [Notes](/files/notes.txt)")
	staff.save("notes.txt", "always", "true")
	staff.edit("zeroday").wantText("Its images and files stay back with it")
	app.publishAfterTheEmbargo()
	app.wantNothingOfTheFlawUploaded()

	staff = app.signIn(model.Publisher)
	staff.edit("notes.txt").wantText("It is used by an item with an embargo")
	staff.submit(staff.open("/review?only=" + app.id("zeroday")).button("Publish now"))
	app.get("/files/notes.txt").wantStatus(http.StatusOK)
	app.wantReadiness("notes.txt", model.ReadinessReady)
}

func TestAttachmentsComeBackWithTheirItem(t *testing.T) {
	t.Parallel()
	for name, bringBack := range map[string]func(*browser){
		"marked ready":    func(b *browser) { b.press("zeroday", "Ready to publish") },
		"scheduled again": func(b *browser) { b.scheduleForTheEmbargo().wantText("Scheduled.") },
	} {
		t.Run(name, func(t *testing.T) {
			app, staff := flawWithEveryAttachment(t)
			staff.scheduleForTheEmbargo()
			staff.press("zeroday", "Take it out of the schedule").wantText("Its images and files stay back with it")
			staff.open("/").wantNoText("scheduled</a>")
			bringBack(staff)
			app.publishAfterTheEmbargo()
			app.get(flawPage).wantStatus(http.StatusOK)
			app.get("/files/proof.pdf").wantText(flawReport)
			app.get("/files/register.pdf").wantText("with the zeroday")
			app.wantReadiness("register.pdf", model.ReadinessReady)
		})
	}
}

func TestAScheduleIsNotMovedWithoutItsAttachments(t *testing.T) {
	app, staff := flawWithEveryAttachment(t)
	staff.scheduleForTheEmbargo()
	staff.post("/schedules", "at", "2027-01-16T12:00", "change", app.tick("zeroday")).wantText("would be left to go out alone")
	staff.schedule("zeroday", "2027-01-16T12:00").wantText("This replaces")
	app.publishAfterTheEmbargo()
	app.wantNothingOfTheFlawUploaded()
}

func TestAnImageThatAnotherAdvisoryNeedsStaysScheduled(t *testing.T) {
	app, staff := flawWithEveryAttachment(t)
	staff.post("/advisories", "title", "Second")
	staff.save("second", "embargo", "2027-01-15T11:00:00Z", "body.en", "![Shot](/images/shot)")
	staff.follow(staff.post("/schedules", app.everyChange("at", "2027-01-15T12:00")...)).wantText("Scheduled.")
	staff.press("zeroday", "Take it out of the schedule")
	app.publishAfterTheEmbargo()
	app.get("/en/advisories/second/").wantText(`alt="Shot"`)
	app.get("/files/proof.pdf").wantStatus(http.StatusNotFound)
}

func TestUntickingAnItemAtReviewKeepsItsTickedAttachmentsBack(t *testing.T) {
	app, _ := flawWithEveryAttachment(t)
	app.wait(3 * time.Hour)
	staff := app.signIn(model.Publisher)
	form := staff.open("/review").button("Publish now")
	form.Fields["change"] = []string{app.tick("proof.pdf"), app.tick("register.pdf")}
	staff.submit(form).wantText("now stays back with the item that uses it")
	app.wantNothingOfTheFlawUploaded()
}
