package web_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	onlyAnAdmin  = "Only an admin can change"
	settingsFile = `{"format": 1, "company": {"name": "Imported"}, "settings": {"securityContact": "imported@example.com"}}`
	securityTxt  = "/.well-known/security.txt"
)

func (b *browser) preview(path, name, content string) string {
	b.Helper()
	return b.upload(path, name, content).wantDone().header.Get("Location")
}

func TestOnlyAnAdminChangesTheDraftsOfSettingsAndVersions(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	admin := app.signIn(model.Admin)
	admin.save("settings", "securityContact", "first@example.com").wantDone()
	first := fmt.Sprint(app.draft("settings").ID)
	admin.post("/versions/v2/enable").wantDone()
	admin.post(admin.preview("/transfer/content", "site.json", settingsFile)).wantDone()

	for _, role := range []model.Role{model.Editor, model.Publisher} {
		staff := app.signIn(role)
		written := app.watch()
		for _, item := range []string{"settings", "versions"} {
			staff.open("/items/"+item).wantRefusal(http.StatusForbidden, onlyAnAdmin)
			staff.save(item, "securityContact", "mine@example.com").wantRefusal(http.StatusForbidden, onlyAnAdmin)
			for _, verb := range []string{"restore", "discard", "delete", "revive", "move"} {
				staff.act(item, verb, "revision", first).wantRefusal(http.StatusForbidden, onlyAnAdmin)
			}
		}
		staff.act("company", "restore", "revision", first).wantStatus(http.StatusNotFound)
		staff.post("/items/company", "_base", first, "securityContact", "mine@example.com").wantStatus(http.StatusNotFound)
		skipped := staff.preview("/transfer/content", "site.json", `{"format": 1, "settings": {"securityContact": "mine@example.com"}}`)
		staff.open(skipped).wantText("only an admin can change it")
		staff.post(skipped, "overwrite", "settings")
		staff.open("/transfer/undo/1").wantText(onlyAnAdmin)
		staff.post("/transfer/undo/1").wantRefusal(http.StatusForbidden, onlyAnAdmin)
		staff.post(staff.preview("/transfer/translations", "texts.csv", "key,en,pl\nsettings.securityContact,mine@example.com,mine@example.com\nversions.current,v2,v2\n"))
		if written() {
			t.Errorf("the %s changed something", role)
		}
	}
	admin.post("/transfer/undo/1").wantDone()
	app.wantDraft("settings", "securityContact", "first@example.com")
}

func TestEditorWritesEveryOtherWay(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff, live := app.signIn(model.Editor), app.draft("faq")
	staff.save("faq", "title.pl", "Zapisane").wantDone()
	saved := fmt.Sprint(app.draft("faq").ID)
	staff.act("faq", "discard").wantDone()
	app.wantDraft("faq", "title.pl", live.Item.Get("title.pl"))
	staff.act("faq", "delete").wantDone()
	bin := staff.open("/bin")
	staff.post(bin.find(`action="([^"]+/restore)"`), "revision", saved, "from", bin.find(`name="from" value="(\d+)"`)).wantDone()
	app.wantDraft("faq", "title.pl", "Zapisane")

	// An export holds the settings. Left as they are, they stop no editor's import.
	exported := staff.open("/transfer/content").wantText(`"settings"`).body
	staff.post(staff.preview("/transfer/translations", "texts.csv", "key,pl\npage.faq.title,Z pliku\n")).wantDone()
	app.wantDraft("faq", "title.pl", "Z pliku")
	staff.post(staff.preview("/transfer/content", "site.json", exported), "overwrite", app.id("faq")).wantDone()
	app.wantDraft("faq", "title.pl", "Zapisane")
	staff.post("/transfer/undo/3").wantDone()
	app.wantDraft("faq", "title.pl", "Z pliku")
	app.wantReleases(1)
}

func TestUploadIsImportedOnlyByItsSenderInTheirRoleOfNow(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	admin := app.signIn(model.Admin)
	upload := admin.preview("/transfer/content", "site.json", settingsFile)
	app.addUser("jan@example.com", model.Admin)
	jan := app.browser()
	jan.signInAs("jan@example.com", password)
	jan.post(upload).wantText("Upload the file again")
	jan.changeUser("admin@example.com", "role", "role", "editor").wantDone()
	admin.post(upload).wantRefusal(http.StatusForbidden, onlyAnAdmin)
	app.wantDraft("company", "name", "")
}

func TestPublisherCannotMoveTheLiveSettings(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin, staff := app.signIn(model.Admin), app.signIn(model.Publisher)
	admin.save("settings", "securityContact", "admins@example.com").wantDone()
	staff.save("web-pentest", "summary.en", "Retest within 30 days").wantDone()
	staff.open("/review").wantText("Only an admin can publish this")
	staff.publish().wantText(onlyAnAdmin)
	staff.post("/schedules", app.everyChange("at", "2027-01-15T10:05")...).wantRefusal(http.StatusForbidden, onlyAnAdmin)
	staff.follow(staff.post("/publish", "take-over", "yes")).wantText(onlyAnAdmin)
	app.wantReleases(1)

	admin.publish().wantText("Release 2 is live")
	staff.follow(staff.post("/releases/1/rollback")).wantText("Release 3 is live").wantText("only an admin can change")
	app.get(webJSON).wantNoText("30 days")
	app.get(securityTxt).wantText("admins@example.com")
	admin.follow(admin.post("/releases/1/rollback")).wantText("Release 1 is live")
	app.get(securityTxt).wantStatus(http.StatusOK).wantNoText("admins@example.com")
}

func TestScheduleRunsInItsAuthorsRoleOfThen(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin := app.signIn(model.Admin)
	app.addUser("jan@example.com", model.Admin)
	admin.save("settings", "securityContact", "later@example.com").wantDone()
	admin.post("/schedules", app.everyChange("at", "2027-01-15T10:05")...).wantDone()
	admin.changeUser("admin@example.com", "role", "role", "publisher").wantDone()
	app.wait(10 * time.Minute)
	app.ok(app.Publisher.Tick(t.Context()))
	admin.open("/").wantText(onlyAnAdmin)
	app.wantReleases(1)
}
