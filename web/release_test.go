package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func (b *browser) rollBackTo(number string) answer {
	b.Helper()
	return b.submit(b.open("/releases/" + number + "/rollback").button("Roll back now"))
}

func TestRollbackShowsAgainAfterAColleaguesPublish(t *testing.T) {
	app, publisher, _ := twoPeople(t)
	publisher.save("web-pentest", "summary.en", "Wrong")
	publisher.publish()
	previewed := publisher.open("/releases/1/rollback").button("Roll back now")
	colleague := app.signIn(model.Admin)
	colleague.save("company", "description.en", "Unseen")
	colleague.publish()

	again := publisher.submit(previewed).wantRefusal(http.StatusUnprocessableEntity, "nothing was rolled back").wantText("Unseen")
	app.get("/api/v1/company.json").wantText("Unseen")
	publisher.submit(again.button("Roll back now")).wantText("Release 1 is live")
}

func TestRolledBackReleaseIsMarkedAndSkipped(t *testing.T) {
	_, publisher, _ := twoPeople(t)
	publisher.save("web-pentest", "summary.en", "Wrong")
	publisher.publish()
	publisher.rollBackTo("1")
	publisher.save("company", "description.en", "Right")
	publisher.publishReady().wantText("Release 3 is live")

	list := publisher.open("/releases").wantText("/releases/1/rollback").wantNoText("/releases/2/rollback")
	list.want(strings.Count(list.body, "Rolled back") == 1, "one release marked")
	publisher.open("/releases/3").wantText("Compared with release 1").wantNoText("Wrong")
	publisher.open("/releases/2").wantText("Rolled back").wantText("Make this live again")
}

func TestServiceThatWasRolledBackCanBeWithdrawnOrBroughtBack(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin := app.signIn(model.Admin).navigating()
	admin.post("/services", "title", "Oops")
	admin.save("oops", "name.pl", "Ups", "summary.en", "A mistake.", "summary.pl", "Pomyłka.", "category", "advisory")
	admin.publish()
	admin.rollBackTo("1").wantText("oops is off the site").wantText("180 days").wantText(`href="/retired/oops"`)
	admin.open("/releases/2").wantText("Rolled back")
	app.wantReadiness("oops", model.ReadinessHeld)

	admin.submit(admin.open("/services").button("Bring back")).wantText("follows with the next publish")
	admin.publishReady()
	app.get("/api/v1/services.json").wantText("A mistake.")
}

func TestResultScreenEndsOnTheTruth(t *testing.T) {
	app, publisher, _ := twoPeople(t)
	publisher.save("web-pentest", "summary.en", "First")
	job := publisher.post("/publish", app.everyChange()...)
	app.office.Wait()
	publisher.save("web-pentest", "summary.en", "Second")
	publisher.publish()
	publisher.follow(job).wantText("Release 2 went live, and another has replaced it").wantNoText("data-refresh")

	app.restart()
	publisher.follow(job).wantText("Release 2 went live")
	publisher.open("/jobs/CUT-SHORT").wantText("made no release").wantText("Review and try again").wantNoText("data-refresh")
}

func TestReviewOfADeprecationSaysWhatItPromises(t *testing.T) {
	t.Parallel()
	admin := newDemo(t).signIn(model.Admin)
	admin.post("/versions/v2/enable")
	admin.post("/versions/v2/promote")
	admin.follow(admin.post("/versions/v1/deprecate", "sunset-v1", "2207-12-01")).wantText("Check the year")
	admin.open("/review").wantText("Deprecate v1, with its sunset on 1 Dec 2207").wantText("can never move earlier").
		wantText("more than five years").wantText("Make v2 current").wantNoText("Switched on")
	admin.post("/versions/v1/deprecate", "sunset-v1", "2027-12-01")
	admin.open("/review").wantText("can never move earlier").wantNoText("more than five years")
}
