package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *app) code(secret string) string {
	a.Helper()
	code, err := totp.GenerateCode(secret, a.now())
	a.ok(err)
	return code
}

func (a answer) recoveryCodes() []string {
	return regexp.MustCompile(`\b\w{6}(-\w{6}){3}\b`).FindAllString(a.body, -1)
}

func (b *browser) addAuthenticator() (secret string, recoveryCodes []string) {
	b.Helper()
	secret = b.post("/account/totp/new").find(`name="secret" value="(\w+)"`)
	return secret, b.post("/account/totp", "secret", secret, "code", b.code(secret)).wantText("Keep these recovery codes").recoveryCodes()
}

// halfway is a new browser that has given the editor's password.
func (a *app) halfway() *browser {
	a.Helper()
	b := a.browser()
	b.signInAs("editor@example.com", password).wantRedirect("/sign-in/code?next=%2F")
	return b
}

func (b *browser) enter(code string) answer { return b.post("/sign-in/code", "code", code) }

func TestAuthenticatorCodeWorksOnce(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	secret, _ := app.signIn(model.Editor).addAuthenticator()
	staff := app.halfway()
	staff.enter(app.code(secret)).wantText("wrong or has been used") // It turned the app on.
	app.wait(30 * time.Second)
	old := app.code(secret)
	app.wait(time.Minute)
	staff.enter(old).wantText("wrong or has been used")
	staff.wantSignedOut()

	beforeTheCode := app.copyOf(staff)
	staff.enter(app.code(secret)).wantDone()
	staff.wantSignedIn()
	beforeTheCode.wantSignedOut()
	app.halfway().enter(app.code(secret)).wantText("wrong or has been used")
}

func TestRecoveryCodeWorksOnceAndOnlyForItsOwner(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	_, others := app.signIn(model.Admin).addAuthenticator()
	staff := app.signIn(model.Editor)
	_, codes := staff.addAuthenticator()
	app.halfway().enter(strings.ToUpper(codes[0])).wantDone()
	for _, wrong := range []string{codes[0], others[0], ""} {
		app.halfway().enter(wrong).wantText("wrong or has been used")
	}
	staff.open("/account").wantText("9 left")

	fresh := staff.post("/account/recovery-codes").recoveryCodes()
	app.halfway().enter(codes[1]).wantText("wrong or has been used")
	app.halfway().enter(fresh[1]).wantDone()
}

func TestSecondFactorIsThrottledAndMustComeSoon(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	_, codes := app.signIn(model.Editor).addAuthenticator()
	slow := app.halfway()
	app.wait(auth.SecondFactorLimit)
	slow.enter(codes[0]).wantRedirect("/sign-in?next=%2F")

	for range 10 { // Giving the password again earns no more guesses.
		app.halfway().enter("wrong").wantStatus(http.StatusUnprocessableEntity)
	}
	app.halfway().enter(codes[0]).wantStatus(http.StatusTooManyRequests)
	app.wait(15 * time.Minute)
	app.halfway().enter(codes[0]).wantDone()
}

func TestFirstSecondFactorEndsSignInsMadeWithoutOne(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff, passwordOnly, colleague := app.signIn(model.Editor), app.signIn(model.Editor), app.signIn(model.Admin)
	staff.addAuthenticator()
	passwordOnly.wantSignedOut()
	staff.wantSignedIn()
	colleague.wantSignedIn()
}

func TestTypedTextOutlastsANewlyRequiredSecondFactor(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff, admin := app.signIn(model.Editor), app.signIn(model.Admin)
	admin.post("/users/second-factor", "required", "yes").wantDone()

	staff.follow(staff.save("company", "name", "Typed meanwhile")).wantText("What you typed is kept").wantNoText("?typed=")
	app.wantDraft("company", "name", "")
	admin.open("/account").wantNoText("What you typed")

	staff.addAuthenticator()
	staff.open(staff.open("/account").find(`href="([^"]+)">Go back to it`)).wantText(`value="Typed meanwhile"`).wantText("Save it to keep it")
	staff.submit(staff.decide().button("Save draft"))
	staff.open("/account").wantNoText("What you typed")
}

func TestLateCodeAndLastFactorSayWhatHappened(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	secret, _ := staff.addAuthenticator()
	slow := app.halfway()
	app.wait(auth.SecondFactorLimit)
	slow.follow(slow.enter(app.code(secret))).wantText("within 5 minutes")
	staff.follow(staff.post("/account/totp/remove")).wantText("recovery codes no longer work").wantText("password alone")
}
