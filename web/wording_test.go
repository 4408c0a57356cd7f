package web_test

import (
	"net/http"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestOrdinaryMistakesSayWhatToDo(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.post("/services", "title", "  ").wantRefusal(http.StatusUnprocessableEntity, "Type a name first")

	sheet := staff.open("/transfer/translations?format=xlsx").body
	staff.upload("/transfer/content", "texts.xlsx", sheet).wantRefusal(http.StatusUnprocessableEntity, "upload it under “For a translator”")
	staff.follow(staff.upload("/transfer/translations", "texts.xlsx", sheet)).wantText("This file would change nothing")
	staff.open("/").wantText("Nothing to publish")

	staff.follow(staff.save("redirects", "redirects", "a", "redirects.a.from", "/old", "redirects.a.to", "contact")).wantText("Enter a path on this site")
	// Were the date folded away, the only button in sight would be "Publish now".
	staff.post("/schedules", app.everyChange("at", "")...).wantText("Enter a date").find(`(<details open>)<summary>Publish later`)
}

func TestReviewSaysWhatIsAlreadyScheduled(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.save("web-pentest", "name.en", "Not before February")
	staff.open("/review").wantNoText("Scheduled for")
	home := staff.follow(staff.post("/schedules", app.everyChange("at", "2027-02-01T09:00")...))
	staff.open("/review").wantText("Scheduled for 1 Feb 2027, 09:00")
	staff.post(home.find(`action="(/schedules/[^"]+)"`)).wantDone()
	staff.open("/review").wantNoText("Scheduled for")
}

func TestActivityIsToldInTheUsersLanguageAndZone(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.post("/account", "name", "Biuro", "language", "pl").wantDone()
	staff.save("about", "slug.pl", "firma")
	staff.post("/schedules", app.everyChange("at", "2027-02-01T09:00")...).wantDone()
	staff.publish()
	staff.follow(staff.post("/releases/1/rollback"))
	staff.act("faq", "delete").wantDone()

	staff.open("/").wantText("1 lut 2027, 09:00").wantNoText("08:00:00Z").wantText("Strona · faq").wantNoText("page.faq")
	staff.open("/releases").wantText("Powrót do wydania 1").wantNoText("Rollback to")
}
