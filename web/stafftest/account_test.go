package stafftest

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/webauthn"
	"github.com/chromedp/chromedp"
	"github.com/pquerna/otp/totp"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/auth"
)

func TestAccounts(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	journey(t, "an authenticator app and a recovery code", authenticatorApp)
	journey(t, "a passkey", passkey)
	journey(t, "an invited editor", invitedEditor)
}

func authenticatorApp(s *staff) {
	s.skip(auth.ConfirmLimit + time.Minute)
	s.followIn("nav", "Anna")
	s.follow("Set up")
	s.see("Enter your password again")
	s.inspect()
	s.fill("_password", password)
	s.follow("Continue")
	s.inspect()
	secret := s.read(`document.getElementById("key").value`)
	nextCode := func() string {
		s.skip(time.Minute)
		code, err := totp.GenerateCode(secret, s.now())
		must(s.t, err)
		return code
	}
	s.fill("code", nextCode())
	s.follow("Turn on")
	s.inspect()
	recoveryCode := s.read(`document.querySelector(".codes code").innerText`)
	enter := func(code string) {
		s.t.Helper()
		s.fill("code", code)
		s.follow("Continue")
	}

	s.signOut()
	s.inspect()
	s.signIn()
	enter(recoveryCode)
	s.seeIn("h1", "Overview")

	s.signOut()
	s.signIn()
	enter(recoveryCode)
	s.until(`document.querySelector("[role=alert]:not([hidden])") && location.pathname === "/sign-in/code"`)
	s.inspect()
	enter(nextCode())
	s.seeIn("h1", "Overview")
}

func passkey(s *staff) {
	call(s, webauthn.Enable, webauthn.EnableParams{})
	call(s, webauthn.AddVirtualAuthenticator, webauthn.AddVirtualAuthenticatorParams{Options: &webauthn.VirtualAuthenticatorOptions{
		Protocol: "ctap2", Transport: "internal", HasResidentKey: true, HasUserVerification: true, IsUserVerified: true, AutomaticPresenceSimulation: true,
	}})
	s.open("/account")
	s.follow("Add a passkey")
	s.inspect()
	s.fill("name", "Work laptop")
	s.skip(auth.ConfirmLimit)
	s.follow("Create the passkey")
	s.fill("_password", password)
	s.follow("Continue")
	// A password manager's extension can hand back a credential that cannot be turned into JSON.
	s.read(`PublicKeyCredential.prototype.toJSON = () => { throw new TypeError("Illegal invocation"); }`)
	s.follow("Create the passkey")
	codes := s.read(`document.querySelector(".codes").innerText`)
	s.reload()
	s.see(codes)
	s.follow("I have kept them")
	s.see("Passkey: Work laptop")
	s.inspect()

	s.follow("Add a passkey")
	s.click("Create the passkey")
	s.see("already has a passkey")

	s.signOut()
	s.signIn()
	s.see("This account has a passkey")
	s.seeNo("authenticator app")
	s.inspect()
	s.follow("Sign in with a passkey")
	s.seeIn("h1", "Overview")
}

func invitedEditor(s *staff) {
	s.open("/users")
	s.fill("email", "jan@example.com")
	s.doubleClick("Create the link")
	s.click("Access")
	s.inspect()
	link := s.read(`document.getElementById("link").value`)
	s.signOut()

	s.do(chromedp.Navigate(link))
	s.fill("password", "quite another phrase")
	s.doubleClick("Save and sign in")
	s.seeNo("Administration")
	s.change("about", "title.en", "Who we are")
	s.followIn(".topbar", "Review")
	s.see("A publisher or an admin can publish these changes.")
	s.seeNo("Publish now")
	s.open("/users")
	s.see("Your role does not allow this")

	s.do(chromedp.Navigate(link))
	s.see("This link has been used")
	s.inspect()
}
