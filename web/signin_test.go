package web_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

// copyOf is a browser that holds the cookies that another has now.
func (a *app) copyOf(b *browser) *browser {
	other := a.browser()
	other.cookies = maps.Clone(b.cookies)
	return other
}

func TestSignInGivesANewTokenAndSignOutEndsIt(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	before := app.copyOf(staff)
	staff.signInAs("Editor@Example.com", password).wantRedirect("/")
	before.wantSignedOut()

	after := app.copyOf(staff)
	after.wantSignedIn()
	staff.post("/sign-out").wantRedirect("/sign-in")
	after.wantSignedOut()
}

func TestSignInsExpireWhenIdleAndInTheEnd(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	busy, idle := app.signIn(model.Editor), app.signIn(model.Editor)
	const step = auth.IdleLimit / 2
	for age := step; age < auth.AbsoluteLimit; age += step {
		app.wait(step)
		busy.wantSignedIn()
		if age == auth.IdleLimit {
			idle.wantSignedOut()
		}
	}
	app.wait(step)
	busy.wantSignedOut()
}

func TestUsersRevokeTheirOwnSignInsAndNobodyElses(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	laptop, phone, colleague := app.signIn(model.Editor), app.signIn(model.Editor), app.signIn(model.Admin)
	endPhone := laptop.open("/account").wantText("127.1.0.2").wantNoText("127.1.0.3").find(`action="(/account/sign-ins/\d+/end)"`)
	colleague.post(endPhone)
	phone.wantSignedIn()
	laptop.post(endPhone).wantDone()
	phone.wantSignedOut()
	laptop.wantSignedIn()
}

func TestChangingAPasswordEndsTheOtherSignIns(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	laptop, phone := app.signIn(model.Editor), app.signIn(model.Editor)
	before := app.copyOf(laptop)
	change := func(current, next string) answer {
		return laptop.post("/account/password", "current-password", current, "password", next)
	}
	change("not the password", otherPassword).wantRefusal(http.StatusUnprocessableEntity, "not your current password").wantNoText(otherPassword)
	change(password, "eleven char").wantText("12 to 256 characters")
	change(password, "Password123456!").wantText("too easy to guess")
	phone.wantSignedIn()

	change(password, otherPassword).wantDone()
	laptop.wantSignedIn()
	phone.wantSignedOut()
	before.wantSignedOut()
	phone.signInAs("editor@example.com", password).wantText("password is wrong")
	phone.signInAs("editor@example.com", otherPassword).wantDone()
}

// Checking a password takes a while, and longer in a queue. What happens meanwhile must win.
func TestPasswordCheckedJustBeforeAResetOpensNothing(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	accounts, asChecked := auth.New(app.Store, app.AdminURL), app.addUser("jan@example.com", model.Editor)
	link := app.signIn(model.Admin).changeUser("jan@example.com", "reset").link()

	if _, err := accounts.Start(t.Context(), asChecked, auth.Client{}, true); !errors.Is(err, db.ErrStaleUser) {
		t.Errorf("a sign-in with the old password: got %v", err)
	}
	if _, err := accounts.ChangePassword(t.Context(), asChecked, auth.Client{}, password, otherPassword); !errors.Is(err, db.ErrStaleUser) {
		t.Errorf("a change from the old password: got %v", err)
	}
	app.browser().open(link).wantText("Choose your password")
}

func TestSecretsAreStoredOnlyAsHashes(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	link, err := app.office.SetupLink(t.Context())
	app.ok(err)
	staff := app.browser()
	staff.post(app.local(link), "email", "anna@example.com", "password", password).wantDone()
	_, codes := staff.addAuthenticator()
	invitation := staff.invite("jan@example.com", model.Editor)
	token, err := auth.New(app.Store, app.AdminURL).Start(t.Context(), app.user("anna@example.com"), auth.Client{}, true)
	app.ok(err)
	app.browser().signInAs(otherPassword, "").wantText("password is wrong") // Typed into the wrong field.

	copied := filepath.Join(t.TempDir(), "copy.db")
	app.ok(app.Store.Backup(t.Context(), copied))
	stored, err := os.ReadFile(copied)
	app.ok(err)
	for _, secret := range []string{password, otherPassword, token, filepath.Base(link), filepath.Base(invitation), codes[0], strings.ReplaceAll(codes[0], "-", "")} {
		if bytes.Contains(stored, []byte(secret)) {
			t.Errorf("the database holds %q", secret)
		}
	}
	if !bytes.Contains(stored, []byte("$argon2id$v=19$m=32768,t=2,p=1$")) {
		t.Error("the database holds no argon2id hash at full cost")
	}
}

func TestHTTPSLocksCookiesToTheHost(t *testing.T) {
	t.Parallel()
	for adminURL, secure := range map[string]bool{"https://localhost:8443": true, "http://localhost:8080": false} {
		app := newApp(t, func(o *options) { o.adminURL = adminURL })
		app.addUser("anna@example.com", model.Admin)
		staff := app.browser()
		got := staff.signInAs("anna@example.com", password).wantDone()
		got.want(len(got.cookies) == 2 && (got.header.Get("Strict-Transport-Security") != "") == secure, "two cookies, and HSTS only with https")
		for _, cookie := range append(got.cookies, staff.post("/account").cookies...) {
			if strings.HasPrefix(cookie.Name, "__Host-") != secure || cookie.Secure != secure ||
				!cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Path != "/" || cookie.Domain != "" {
				t.Errorf("at %s: %v", adminURL, cookie)
			}
		}
		if session, found := staff.cookies["__Host-imprint-session"]; found {
			staff.cookies = map[string]string{"imprint-session": session} // As a neighbouring host could set it.
			staff.wantSignedOut()
		}
	}
}

func TestScreensAllowOnlyTheirOwnScriptsAndNoFraming(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Admin)
	const typed = `</textarea><script>alert(1)</script>`
	staff.save("company", "name", typed).wantDone()
	for _, got := range []answer{app.browser().open("/sign-in"), staff.open("/"), staff.open("/items/company"), staff.open("/review"), staff.open("/search?q=alert"), staff.open("/nothing")} {
		for _, rule := range []string{"default-src 'none';", "script-src 'self';", "style-src 'self';", "form-action 'self';", "base-uri 'none';", "frame-ancestors 'none'"} {
			got.wantHeader("Content-Security-Policy", rule)
		}
		got.wantHeader("Cache-Control", "no-store").wantHeader("Referrer-Policy", "same-origin").want(!strings.Contains(got.body, typed), "typed text escaped")
	}
}

func TestSignInLeadsOnlyIntoTheBackOffice(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	staff.open("/sign-in?next=/pages").wantRedirect("/pages")
	for _, next := range []string{"https://other.example", "//other.example", `/\other.example`, "/\t/other.example", "javascript:alert(1)", "other.example"} {
		staff.open("/sign-in?next=" + url.QueryEscape(next)).wantRedirect("/")
		staff.post("/sign-in", "email", "editor@example.com", "password", password, "next", next).wantRedirect("/")
		staff.save("company", "_back", next).wantRedirect("/")
	}
}

func TestFormSentAfterItsSignInExpiredIsKeptForItsAuthor(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	app.wait(auth.IdleLimit)
	next := staff.follow(staff.save("company", "name", "Typed late")).find(`name="next" value="([^"]+)"`)
	app.wantDraft("company", "name", "")
	app.signIn(model.Admin).open(next).wantNoText("Typed late")
	staff.follow(staff.post("/sign-in", "email", "editor@example.com", "password", password, "next", next)).wantText("Typed late")
}

func TestThrottlingTellsNothingAboutWhichAccountsExist(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	app.addUser("anna@example.com", model.Editor)
	for attempt := 1; attempt <= 11; attempt++ {
		known, unknown := app.browser().signInAs("anna@example.com", otherPassword), app.browser().signInAs("nobody@example.com", otherPassword)
		if attempt <= 10 {
			known.wantRefusal(http.StatusUnprocessableEntity, "password is wrong").wantNoText(otherPassword)
		} else {
			known.wantRefusal(http.StatusTooManyRequests, "Try again in 15 minutes").wantHeader("Retry-After", "900")
		}
		unknown.want(fmt.Sprint(unknown.status, unknown.header, strings.ReplaceAll(unknown.body, "nobody@", "anna@")) == fmt.Sprint(known.status, known.header, known.body), "the same as %v", known)
	}
}

func TestGuessesCannotLockTheOwnerOut(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	usual := app.signIn(model.Admin)
	usual.post("/sign-out")
	for range 10 {
		app.browser().signInAs("ADMIN@example.com", otherPassword)
	}
	usual.signInAs("admin@example.com", password).wantDone()
	for range 15 { // Refused attempts do not prolong the wait.
		app.browser().signInAs("admin@example.com", password).wantStatus(http.StatusTooManyRequests)
		app.wait(time.Minute)
	}
	app.browser().signInAs("admin@example.com", password).wantDone()
}

func TestOneAddressIsThrottledAcrossAccounts(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	guesser := app.browser()
	for i := range 30 {
		if i%6 == 0 {
			app.addUser(fmt.Sprintf("user%d@example.com", i/6), model.Editor)
		}
		guesser.header.Set("X-Forwarded-For", fmt.Sprint("127.2.0.", i)) // No proxy is trusted.
		guesser.signInAs(fmt.Sprintf("user%d@example.com", i/6), otherPassword).wantStatus(http.StatusUnprocessableEntity)
	}
	guesser.signInAs("user0@example.com", password).wantStatus(http.StatusTooManyRequests)
	app.browser().signInAs("user0@example.com", password).wantDone()
}

func TestOneAddressCannotCrowdOutPasskeyChallenges(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	greedy := app.browser()
	for range 100 {
		greedy.post("/sign-in/passkey/options").wantText("challenge")
	}
	greedy.post("/sign-in/passkey/options").wantStatus(http.StatusTooManyRequests)
	app.browser().post("/sign-in/passkey/options").wantText("challenge")
}
