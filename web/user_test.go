package web_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a answer) link() string {
	a.t.Helper()
	return a.find(`(/setup/\w+)`)
}

func (b *browser) invite(email string, role model.Role) string {
	b.Helper()
	return b.post("/users", "email", email, "role", string(role)).link()
}

func (b *browser) changeUser(email, verb string, fields ...string) answer {
	b.Helper()
	return b.post(fmt.Sprintf("/users/%d/%s", b.user(email).ID, verb), fields...)
}

func (a *app) wantSpent(link string) {
	a.Helper()
	a.browser().open(link).wantRefusal(http.StatusNotFound, "has been used, or has expired")
	a.browser().post(link, "email", "late@example.com", "password", otherPassword).wantStatus(http.StatusNotFound)
}

func TestSetupLinkCreatesOneAdmin(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	restart := func() string {
		link, err := app.office.SetupLink(t.Context())
		app.ok(err)
		return app.local(link)
	}
	expired := restart()
	app.wait(auth.SetupLinkLifetime)
	app.wantSpent(expired)
	replaced, link := restart(), restart()
	app.wantSpent(replaced)

	staff := app.browser()
	staff.open("/sign-in").wantText("no admin yet").wantNoText(link)
	staff.post(link, "email", "anna@example.com", "password", "short").wantRefusal(http.StatusUnprocessableEntity, "12 to 256").wantText("anna@example.com")
	staff.post(link, "email", "anna@example.com", "password", password).wantRedirect("/")
	staff.open("/users").wantStatus(http.StatusOK)
	app.wantSpent(link)
	if link := restart(); link != "" {
		t.Errorf("a site with an admin offers %s", link)
	}
}

func TestInvitationWorksOnceAndExpires(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	admin := app.signIn(model.Admin)
	link, unused := admin.invite("jan@example.com", model.Editor), admin.invite("ewa@example.com", model.Editor)
	admin.open("/users").wantNoText(link)
	jan := app.browser()
	jan.signInAs("jan@example.com", "").wantText("password is wrong")

	app.wait(auth.InvitationLifetime - time.Second)
	jan.post(link, "email", "other@example.com", "role", "admin", "password", password).wantRedirect("/")
	jan.open("/account").wantText("jan@example.com")
	jan.open("/users").wantStatus(http.StatusForbidden)
	app.wantSpent(link)
	app.wait(time.Second)
	app.wantSpent(unused)
}

func TestAddressTooLongToSignInWithGetsNoAccount(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("a", 243) + "@example.com"
	newApp(t).signIn(model.Admin).post("/users", "email", long, "role", "editor").
		wantRefusal(http.StatusUnprocessableEntity, "the limit is 254").wantText(long)
}

func TestResetLeavesOneLinkAsTheOnlyWayIn(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	staff.addAuthenticator()
	reset := func() string { return app.signIn(model.Admin).changeUser("editor@example.com", "reset").link() }
	expired := reset()
	staff.wantSignedOut()
	staff.signInAs("editor@example.com", password).wantText("password is wrong")
	app.wait(auth.ResetLinkLifetime)
	app.wantSpent(expired)

	replaced, link := reset(), reset()
	app.wantSpent(replaced)
	staff.post(link, "password", otherPassword).wantRedirect("/")
	staff.open("/account").wantStatus(http.StatusOK).wantNoText("Recovery codes")
	app.wantSpent(link)
}

func TestLastAdminCannotBeDisabledOrDemoted(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	admin, other := app.signIn(model.Admin), app.signIn(model.Editor)
	admin.invite("invited@example.com", model.Admin) // Who cannot sign in yet does not count.
	admin.changeUser("admin@example.com", "disable").wantRefusal(http.StatusUnprocessableEntity, "last admin")
	admin.changeUser("admin@example.com", "role", "role", "publisher").wantRefusal(http.StatusUnprocessableEntity, "last admin")
	admin.changeUser("admin@example.com", "reset").wantStatus(http.StatusNotFound)

	admin.changeUser("editor@example.com", "role", "role", "admin").wantDone()
	admin.changeUser("admin@example.com", "role", "role", "editor").wantDone()
	admin.open("/users").wantStatus(http.StatusForbidden)
	other.changeUser("editor@example.com", "disable").wantText("last admin")
}

// slowBody lets something happen between a request's headers and its body.
type slowBody struct {
	io.Reader
	meanwhile func()
}

func (s slowBody) Read(into []byte) (int, error) {
	s.meanwhile()
	return s.Reader.Read(into)
}

func TestRequestBegunBeforeItsSenderWasDisabledDoesNothing(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	admin, leaver := app.signIn(model.Admin), app.browser()
	app.addUser("jan@example.com", model.Admin)
	leaver.signInAs("jan@example.com", password).wantDone()
	leaver.send(http.MethodPost, "/users", "application/x-www-form-urlencoded", slowBody{
		strings.NewReader("email=friend@example.com&role=admin"),
		sync.OnceFunc(func() { admin.changeUser("jan@example.com", "disable").wantDone() }),
	}).wantRedirect("/sign-in")
	admin.open("/users").wantNoText("friend@example.com")
}

func TestDisablingEndsSignInsVoidsLinksAndPausesSchedules(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin, leaver := app.signIn(model.Admin), app.browser()
	app.addUser("jan@example.com", model.Admin)
	leaver.signInAs("jan@example.com", password).wantDone()
	given, received := leaver.invite("friend@example.com", model.Admin), admin.invite("ewa@example.com", model.Editor)
	leaver.save("web-pentest", "summary.en", "Left behind").wantDone()
	leaver.post("/schedules", app.everyChange("at", "2027-01-15T10:05")...).wantDone()

	admin.changeUser("jan@example.com", "disable").wantDone()
	admin.changeUser("ewa@example.com", "disable").wantDone()
	leaver.signInAs("jan@example.com", password).wantText("password is wrong")
	// Enabling brings none of it back.
	admin.changeUser("jan@example.com", "enable").wantDone()
	admin.changeUser("ewa@example.com", "enable").wantDone()
	leaver.wantSignedOut()
	app.wantSpent(given)
	app.wantSpent(received)
	app.wait(10 * time.Minute)
	app.ok(app.Publisher.Tick(t.Context()))
	app.get(webJSON).wantStatus(http.StatusOK).wantNoText("Left behind")
	admin.open("/").wantText("Paused")
}

func TestUsersScreenTellsInvitationsFromResetsAndCorrectsAnAddress(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	app.addUser("ola@example.com", model.Editor)
	admin := app.signIn(model.Admin)
	mistyped := admin.invite("jna@example.com", model.Editor)
	admin.changeUser("ola@example.com", "reset").wantText("Reset, no new password yet").wantText(">Invited<")
	admin.changeUser("jna@example.com", "address", "address", "OLA@example.com").wantRefusal(http.StatusUnprocessableEntity, "already has an account")

	link := admin.changeUser("jna@example.com", "address", "address", "jan@example.com").wantNoText("jna").link()
	app.wantSpent(mistyped)
	app.browser().open(link).wantText("jan@example.com")
	app.wait(auth.InvitationLifetime)
	app.signIn(model.Admin).open("/users").wantText("Invitation expired").wantText("Reset link expired").wantNoText(">Invited<")
}

func TestResetEndsALockOut(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	app.signIn(model.Editor).addAuthenticator()
	staff := app.halfway()
	for range 10 {
		staff.enter("000000")
		app.browser().signInAs("editor@example.com", "a wrong password")
	}
	staff.enter("000000").wantStatus(http.StatusTooManyRequests)

	staff.post(app.signIn(model.Admin).changeUser("editor@example.com", "reset").link(), "password", otherPassword)
	secret, _ := staff.addAuthenticator()
	app.wait(time.Minute)
	elsewhere := app.browser()
	elsewhere.signInAs("editor@example.com", otherPassword)
	elsewhere.enter(app.code(secret)).wantRedirect("/")
}
