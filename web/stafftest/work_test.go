package stafftest

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth/authtest"
	"github.com/imprint-cms/imprint/web/browsertest"
)

const (
	email    = "anna@example.com"
	password = "correct horse battery"
)

// journey is a subtest with a demo site and a browser of its own, so that it depends on no other.
func journey(t *testing.T, name string, steps func(*staff)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		steps(adminOfDemo(t))
	})
}

// visualJourney is a journey in the visual editor. Any other takes place there too, if it is built.
func visualJourney(t *testing.T, name string, steps func(*staff)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		testenv.VisualEditor(t, admin.HasVisualEditor())
		steps(adminOfDemo(t))
	})
}

// prefersMarkdown holds from the next page.
func (s *staff) prefersMarkdown() {
	s.t.Helper()
	user, err := s.store.UserByEmail(s.t.Context(), email)
	must(s.t, err)
	must(s.t, s.store.SetWritesMarkdown(s.t.Context(), user.ID, true))
}

// adminOfDemo is the only admin of a demo site, on its overview.
func adminOfDemo(t testing.TB) *staff {
	t.Helper()
	s := openBrowser(t, newDemo(t))
	s.addUser(email, "Anna", model.Admin)
	s.becomes(email)
	s.open("/")
	return s
}

func (s *staff) addUser(email, name string, role model.Role) {
	s.t.Helper()
	_, err := s.store.AddUser(s.t.Context(), model.CommandLine(), model.User{Email: email, Name: name, Role: role, PasswordHash: authtest.Hash(password)})
	must(s.t, err)
}

// becomes gives the browser a user's sign-in, as if they had signed in from another tab.
func (s *staff) becomes(email string) {
	s.t.Helper()
	for _, cookie := range s.signedIn(email) {
		call(s, network.SetCookie, network.SetCookieParams{Name: cookie.Name, Value: cookie.Value, URL: s.adminURL, HTTPOnly: new(true)})
	}
}

func (s *staff) signedIn(email string) []*http.Cookie {
	form := url.Values{"email": {email}, "password": {password}}
	request := httptest.NewRequest(http.MethodPost, s.adminURL+"/sign-in", strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer := httptest.NewRecorder()
	s.app.ServeHTTP(answer, request)
	response := answer.Result()
	must(s.t, response.Body.Close())
	return response.Cookies()
}

func (s *staff) openSetupLink() {
	s.t.Helper()
	link, err := s.app.SetupLink(s.t.Context())
	must(s.t, err)
	s.do(chromedp.Navigate(link))
}

func (s *staff) createAdmin() {
	s.t.Helper()
	s.fill("email", email)
	s.fill("name", "Anna")
	s.fill("password", password)
	s.follow("Create admin")
	s.seeIn("h1", "Overview")
}

func (s *staff) signIn() {
	s.t.Helper()
	s.fill("email", email)
	s.fill("password", password)
	s.follow("Sign in")
}

func (s *staff) signOut() {
	s.t.Helper()
	s.followIn("nav", "Sign out")
}

func (s *staff) edit(name string) {
	s.t.Helper()
	s.open(admin.ItemURL(s.item(name).ID))
}

func (s *staff) saved() {
	s.t.Helper()
	s.until(`document.querySelector("#editor-state.good")`)
}

// save presses Ctrl+S, which is quicker than waiting for the autosave.
func (s *staff) save() {
	s.t.Helper()
	s.press("s", kb.ModifierCtrl)
	s.saved()
}

// change edits one field of an item, and saves it.
func (s *staff) change(name, path, text string) {
	s.t.Helper()
	s.edit(name)
	s.fill(path, text)
	s.save()
}

// publish goes from any screen, through the review, to a live release.
func (s *staff) publish() {
	s.t.Helper()
	s.followIn(".topbar", "Publish")
	s.publishReviewed()
}

func (s *staff) publishReviewed() {
	s.t.Helper()
	s.follow("Publish now")
	s.seeIn("h1", "is live")
}

func (s *staff) upload(selector, name string, content []byte) {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), name)
	must(s.t, os.WriteFile(path, content, 0o600))
	s.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// inspect checks the open screen with axe-core in both themes, and that it fits a phone.
func (s *staff) inspect() {
	s.t.Helper()
	browsertest.Axe(s.t, s.tab)
	s.onAPhone()
	s.wantNoSidewaysScrolling()
	s.onALaptop()
}

func (s *staff) onAPhone()  { s.do(chromedp.EmulateViewport(375, 700)) }
func (s *staff) onALaptop() { s.do(chromedp.EmulateViewport(1280, 760)) }

func (s *staff) wantNoSidewaysScrolling() {
	s.t.Helper()
	s.until(`innerWidth === 375`)
	if excess := s.read(`document.documentElement.scrollWidth - document.documentElement.clientWidth`); excess != "0" {
		s.t.Errorf("%s is %s px too wide for a phone", s.read(`location.pathname`), excess)
	}
}
