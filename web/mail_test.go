package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/web/mail"
)

// wantMail sends what waits, and wants each new mail as "ADDRESS: SUBJECT".
func (a *app) wantMail(want ...string) {
	a.Helper()
	before := len(a.smtp.Mails())
	_ = a.Mailer.Tick(a.Context()) // A failure shows as a mail that is missing.
	var got []string
	for _, mail := range a.smtp.Mails()[before:] {
		got = append(got, strings.TrimSuffix(mail.To, "@example.com")+": "+mail.Subject)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		a.Errorf("got the mail %q, want %q", got, want)
	}
}

func (a *app) restartMail() {
	a.Mailer = &mail.Mailer{Server: a.Mailer.Server, Store: a.Store, AdminURL: a.AdminURL, Log: a.Log}
	a.restart()
}

func TestEachUserGetsTheMailThatTheyChoseInTheirLanguage(t *testing.T) {
	t.Parallel()
	app := newDemo(t, withMail).openInbox()
	admin, publisher := app.signIn(model.Admin), app.signIn(model.Publisher)
	app.signIn(model.Editor).open("/account").wantText("asks me for a review").wantNoText("An enquiry arrives")
	publisher.post("/account", "language", "pl")
	app.enquire("message", "one")
	app.enquire("message", "two")
	app.enquire("website", "spam")
	app.wantMail("admin: 2 new enquiries", "publisher: 2 nowe zapytania")
	app.wantMail()

	admin.post("/enquiries", "do", "in-hand", "selected", "1-1")
	admin.post("/enquiries", "do", "in-hand", "selected", "2-1", "owner", fmt.Sprint(app.user("publisher@example.com").ID))
	app.wantMail("publisher: Przekazano Ci 1 zapytanie")

	admin.post("/account/mail", "topic", "backup")
	app.enquire("message", "three")
	admin.post(fmt.Sprintf("/users/%d/role", app.user("publisher@example.com").ID), "role", "editor")
	app.wantMail()
}

func TestMailIsRetriedAcrossARestartAndOneAddressHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	app := newDemo(t, withMail).openInbox()
	staff := app.signIn(model.Admin)
	app.addUser("gone@example.com", model.Publisher)
	app.addUser("jan@example.com", model.Publisher)
	app.smtp.Refuse("admin@example.com", 451)
	app.smtp.Refuse("gone@example.com", 550)
	app.enquire()
	app.wantMail("jan: 1 new enquiry")
	staff.open("/").wantText("Mail is not going out")
	staff.open("/hosting").wantText("1 mail is waiting").wantText("A mail to gone@example.com was given up on")

	app.smtp.Refuse("admin@example.com", 0)
	app.smtp.Refuse("gone@example.com", 0)
	app.restartMail()
	app.wantMail("admin: 1 new enquiry")
	staff.open("/").wantNoText("Mail is not going out")
}

func TestAFailedScheduleOrBackupIsAnnouncedOnceWithoutItsCause(t *testing.T) {
	t.Parallel()
	app := newDemo(t, withMail)
	staff := app.signIn(model.Admin)
	app.signIn(model.Publisher)
	staff.save("about", "title.en", "Under embargo")
	staff.schedule("about", "2027-01-15T11:00")
	app.wantMail()
	app.wait(2 * time.Hour)
	app.bucketFault.Store(&bucket.Error{Cause: bucket.Busy, Err: os.ErrDeadlineExceeded})
	_ = app.Publisher.Tick(t.Context())
	app.wantMail()
	for _, later := range []time.Duration{10 * time.Minute, 25 * time.Hour} {
		app.wait(later)
		_ = app.Publisher.Tick(t.Context())
		app.wantMail("admin: A scheduled publish has not gone out", "publisher: A scheduled publish has not gone out")
		app.wantMail()
	}

	app.ok(os.RemoveAll(app.Store.BackupDir()))
	app.ok(os.WriteFile(app.Store.BackupDir(), nil, 0o600))
	for range 2 {
		_ = app.Backups.Tick(t.Context())
	}
	app.wantMail("admin: A backup has failed")
	app.wantMail()
	if all := fmt.Sprint(app.smtp.Mails()); strings.Contains(all, "embargo") || strings.Contains(all, app.Store.Dir()) {
		t.Errorf("got %s", all)
	}
}

func TestALinkIsMailedOnlyWhileItWorksAndIsNeverStored(t *testing.T) {
	t.Parallel()
	app := newApp(t, withMail)
	staff := app.signIn(model.Admin).navigating()
	app.smtp.Refuse("typo@example.com", 451)
	staff.follow(staff.post("/users", "email", "typo@example.com", "role", "editor")).wantText("is being mailed to typo@example.com")
	app.wantMail()
	app.smtp.Refuse("typo@example.com", 0)
	user := fmt.Sprint("/users/", app.user("typo@example.com").ID)
	shown := staff.post(user+"/address", "address", "jan@example.com")
	onScreen := staff.follow(shown).find(`(/setup/\w+)`)
	staff.follow(shown)
	app.restartMail()
	app.wantMail("jan: An invitation to Imprint")
	app.wantMail()
	letter := app.smtp.Mails()[0].Body
	link := regexp.MustCompile(`/setup/\w+`).FindString(letter)
	stored, err := os.ReadFile(filepath.Join(app.Store.Dir(), db.FileName+"-wal"))
	if err != nil || strings.Contains(string(stored), path.Base(link)) || !strings.Contains(letter, "zaprasza") || !strings.Contains(letter, "invites") {
		t.Errorf("got %s", letter)
	}
	app.browser().open(onScreen).wantText("Choose your password")
	app.browser().post(link, "name", "Jan", "language", "pl", "password", password).wantDone()
	app.browser().open(onScreen).wantStatus(http.StatusNotFound)
	staff.post(user + "/reset")
	app.wantMail("jan: Twoje konto w Imprint zostało zresetowane")
}
