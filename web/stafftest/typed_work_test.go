package stafftest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/auth"
)

func TestNothingTypedIsLost(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	journey(t, "CRLF alone is no change", crlfAlone)
	inFieldAndBody(t, "a slow reply, then a 500", "name.en", slowReplyThenFailure)
	inFieldAndBody(t, "a lost reply", "name.en", lostReply)
	journey(t, "a text past the limit", textPastTheLimit)
	inFieldAndBody(t, "two tabs", "name.en", twoTabs)
	inFieldAndBody(t, "a crashed tab", "name.en", crashedTab)
	inFieldAndBody(t, "an expired sign-in", "name.en", expiredSignIn)
	journey(t, "an expired sign-in without JavaScript", expiredSignInWithoutScripts)
	journey(t, "selecting all and typing over it, in Markdown", func(s *staff) {
		s.prefersMarkdown()
		typingOverEverything(s)
	})
	journey(t, "a body past the limit", bodyPastTheLimit)
	journey(t, "a reload at once", reloadAtOnce)
	journey(t, "selecting all and typing over it", typingOverEverything)
	inFieldAndBody(t, "a conflict, with the tab closed", "title.en", conflictAndAClosedTab)
	inFieldAndBody(t, "a conflict, chosen while offline", "title.en", conflictChosenOffline)
	journey(t, "a colleague deletes the open page", deletedUnderneath)
	journey(t, "leaving a text that is past the limit", leavingALongText)
	journey(t, "a colleague discards the open draft", discardedUnderneath)
	inFieldAndBody(t, "another user signs in", "title.en", anotherUserSignsIn)
	journey(t, "text that the server cannot keep", textOnlyInTheBrowser)
}

// inFieldAndBody takes some steps in a plain field, and again in the visual editor.
func inFieldAndBody(t *testing.T, name, plainField string, steps func(s *staff, path string)) {
	journey(t, name, func(s *staff) { steps(s, plainField) })
	visualJourney(t, name+", in a body", func(s *staff) { steps(s, "body.en") })
}

func failSave(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, "broken", http.StatusInternalServerError)
}

func (s *staff) wantSaves(name string, want int) {
	s.t.Helper()
	if got := s.saves(name); got != want {
		s.t.Errorf("%s has %d revisions, want %d", name, got, want)
	}
}

// A browser posts every line break in a form as CRLF.
func crlfAlone(s *staff) {
	s.withoutScripts()
	s.edit("web-pentest")
	s.follow("Save draft")
	s.see("The draft is saved.", "Nothing to publish")
	s.wantSaves("web-pentest", 1)
}

func slowReplyThenFailure(s *staff, path string) {
	hold := make(chan struct{})
	arrived, reply := make(chan struct{}, 1), sync.OnceFunc(func() { close(hold) })
	defer reply()
	s.disturbSaves(func(w http.ResponseWriter, r *http.Request) {
		s.mendSaves()
		arrived <- struct{}{}
		<-hold
		s.app.ServeHTTP(w, r)
	})
	s.edit("web-pentest")
	s.fill(path, "abc")
	select {
	case <-arrived:
	case <-s.tab.Done():
		s.t.Fatal("nothing was saved")
	}
	s.press("def")
	s.seeIn("#editor-state", "Saving…")
	reply()
	s.saved()
	s.wantField(path, "abcdef")
	s.wantDraft("web-pentest", path, "abcdef")

	s.disturbSaves(failSave)
	s.press("ghi")
	s.seeIn("#editor-state", "Not saved")
	s.wantField(path, "abcdefghi")
	s.wantDraft("web-pentest", path, "abcdef")
	warnings := s.warnings.Load()
	s.open(release.HealthPath)
	if s.warnings.Load() != warnings+1 {
		s.t.Error("there was no warning on leaving")
	}

	s.mendSaves()
	s.open("/")
	s.see("was recovered")
	s.wantDraft("web-pentest", path, "abcdefghi")
}

// The save lands and the browser never hears of it. Later typing must not conflict with it.
func lostReply(s *staff, path string) {
	s.disturbSaves(func(_ http.ResponseWriter, r *http.Request) {
		s.app.ServeHTTP(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler)
	})
	s.edit("mobile-pentest")
	s.fill(path, "Mobile")
	s.seeIn("#editor-state", "Not saved")
	s.wantDraft("mobile-pentest", path, "Mobile")
	s.write(" test")
	s.mendSaves()
	s.saved()
	s.wantDraft("mobile-pentest", path, "Mobile test")
	s.wantSaves("mobile-pentest", 3)
}

func textPastTheLimit(s *staff) {
	long := strings.Repeat("x", 2001)
	s.edit("custom-solutions")
	s.fill("summary.en", long)
	s.seeIn("#editor-state", "Not saved", "Summary (English)")
	s.wantField("summary.en", long)
	s.press(kb.Backspace)
	s.save()
	s.wantDraft("custom-solutions", "summary.en", long[1:])
}

func bodyPastTheLimit(s *staff) {
	almost := strings.Repeat(strings.Repeat("x", 1022)+"\n\n", model.MaxBodyBytes>>10)
	s.colleagueSaves("about", "body.en", almost)
	s.edit("about")
	s.focus("body.en")
	s.write("Too much")
	s.seeIn("#editor-state", "Not saved", "200 KB", "Your text is kept")
	s.followIn("#editor-state", "Decide now")
	s.until(valueOf("body.en") + `.includes("Too much")`)
}

func reloadAtOnce(s *staff) {
	s.edit("about")
	s.fill("body.en", "The last key")
	s.reload()
	s.wantField("body.en", "The last key")
}

func twoTabs(s *staff, path string) {
	other, _ := s.newTab()
	s.edit("api-pentest")
	other.edit("api-pentest")
	call(s, page.BringToFront, cdp.Empty{})
	s.fill(path, "From the first tab")
	s.save()
	call(other, page.BringToFront, cdp.Empty{})
	other.fill("summary.pl", "Z drugiej karty")
	other.save()
	s.wantDraft("api-pentest", path, "From the first tab")
	s.wantDraft("api-pentest", "summary.pl", "Z drugiej karty")

	other.fill(path, "From the second tab")
	other.followIn("#editor-state", "Decide now")
	other.see("Two versions of the same text", "From the first tab", "From the second tab")
	other.inspect()
	s.wantDraft("api-pentest", path, "From the first tab")
	other.follow("Keep the chosen text")
	other.wantField(path, "From the second tab")
	s.wantDraft("api-pentest", path, "From the second tab")
	s.wantDraft("api-pentest", "summary.pl", "Z drugiej karty")
}

func crashedTab(s *staff, path string) {
	s.open(release.HealthPath)
	s.disturbSaves(failSave)
	doomed, _ := s.newTab()
	doomed.edit("llm-pentest")
	doomed.fill(path, "Typed before the crash")
	s.until(`Object.values(localStorage).some((kept) => decodeURIComponent(kept).includes("Typed before the crash"))`)
	go func() { _, _ = chromedp.Call(doomed.tab, page.Crash, cdp.Empty{}) }() // It never answers.
	await[bool](s, `navigator.locks.query().then(({ held }) => held.length === 0 || null)`)

	s.mendSaves()
	s.read(js(`location.href = %s`, "/items/"+s.item("llm-pentest").ID))
	s.see("was recovered")
	s.wantField(path, "Typed before the crash")
	s.wantSaves("llm-pentest", 2)
}

func expiredSignIn(s *staff, path string) {
	s.edit("threat-modelling")
	s.skip(auth.IdleLimit)
	s.fill(path, "Typed after lunch")
	s.seeIn("#editor-state", "your sign-in has expired")
	s.followIn("#editor-state", "Sign in")
	s.signIn()
	s.see("was recovered")
	s.wantField(path, "Typed after lunch")
	s.wantSaves("threat-modelling", 2)
}

func expiredSignInWithoutScripts(s *staff) {
	s.withoutScripts()
	s.edit("consulting")
	s.fill("name.en", "Typed before lunch")
	s.skip(auth.IdleLimit)
	s.follow("Save draft")
	s.see("What you typed is kept")
	s.signIn()
	s.wantField("name.en", "Typed before lunch")
	s.follow("Save draft")
	s.wantDraft("consulting", "name.en", "Typed before lunch")
	s.wantSaves("consulting", 2)
}
