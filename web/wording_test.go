package web_test

import (
	"errors"
	"net/http"
	"os"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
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

	staff.open("/").wantText("1 lut 2027, 09:00").wantNoText("08:00:00Z").wantText("Częste pytania").wantNoText("page.faq")
	staff.open("/releases").wantText("Powrót do wydania 1").wantNoText("Rollback to")
}

func TestPolishStaffAreToldEverythingInPolish(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff, editor := app.signIn(model.Admin), app.signIn(model.Editor)
	staff.addAuthenticator()
	staff.post("/account", "name", "Żaneta", "language", "pl")
	stale := staff.edit("about").button("Usuń")
	stale.Fields.Del("shown")
	editor.save("about", "title.en", "About the firm")
	staff.submit(stale).wantText("Element „O nas” został przed chwilą zmieniony")

	staff.open("/transfer/translations?format=csv&needed=yes").wantText(";nieaktualna pl;").wantText("O nas: Tytuł").wantText("Poprzedni tekst")
	staff.upload("/transfer/translations", "a.xlf", `<xliff version="1.2"><file`).wantText("kończy się zbyt wcześnie").wantNoText("EOF")
	staff.open("/audit").wantText("elementy: ").wantText("rola: Administrator").wantText("wymieniono kody").wantNoText("items: ")
	staff.open("/audit?q=wiersz").wantText("Opublikowano")

	app.bucketFault.Store(&bucket.Error{Cause: bucket.Other, Err: errors.New("teapot"), Fix: "in English"})
	staff.publish().wantText("Magazyn danych zgłosił błąd").wantText("teapot")
	app.ok(os.WriteFile(app.Store.BackupDir(), nil, 0o600))
	staff.post("/backups").wantText("Nie można odczytać folderu")

	staff.post("/sign-out")
	staff.open("/sign-in").wantText("Zaloguj")
	app.addUser("second@example.com", model.Admin)
	second := app.browser()
	second.signInAs("second@example.com", password)
	app.browser().open(second.changeUser("admin@example.com", "reset").link()).wantText(`<html lang="pl">`).wantText(`value="Żaneta"`)
}

func TestSearchFindsIdentifiersAsWrittenAndShowsNoMarkdown(t *testing.T) {
	t.Parallel()
	staff := newDemo(t).signIn(model.Editor)
	staff.open("/search?q=123-456-32-18").wantText("<mark>1234563218</mark>")
	staff.save("about", "body.en", "## Zebra\n\nA **quagga** and [its kin](/en/faq/#okapi).")
	staff.open("/search?q=quagga").wantText("Zebra A <mark>quagga</mark> and its kin.")
	staff.open("/search?q=okapi").wantText("Zebra A quagga").wantNoText("](")
}
