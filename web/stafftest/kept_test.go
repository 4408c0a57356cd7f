package stafftest

import (
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

func colleague() model.Actor { return model.Actor{Name: "jan@example.com", Role: model.Editor} }

func (s *staff) colleagueApplies(action model.Action, edit model.Edit) {
	s.t.Helper()
	draft, err := s.store.Draft(s.t.Context(), edit.Item.ID)
	must(s.t, err)
	edit.From = draft.ID
	must(s.t, s.store.Apply(s.t.Context(), colleague(), action, model.Batch{Edits: []model.Edit{edit}}))
}

// returnToTheTab makes an open form check in now, instead of in a few seconds.
func (s *staff) returnToTheTab() { s.read(`document.dispatchEvent(new Event("visibilitychange"))`) }

func typingOverEverything(s *staff) {
	const paragraphs = "The first paragraph of an afternoon.\n\nAnd the second one."
	s.change("about", "body.en", paragraphs[:36])
	s.write(paragraphs[36:])
	s.save()
	s.press("a", kb.ModifierCtrl)
	s.press("x")
	s.save()
	s.follow("History")
	s.seeIn(".items li:first-child", "Removed much text")
	s.follow("2 saves")
	s.inspect()
	s.follow("Restore")
	s.wantField("body.en", paragraphs)
}

func (s *staff) runIntoAConflict(path string) {
	s.t.Helper()
	s.edit("about")
	s.colleagueSaves("about", path, "Theirs")
	s.fill(path, "Half a sen")
	s.seeIn("#editor-state", "also changed elsewhere", "Your text is kept")
}

func conflictAndAClosedTab(s *staff, path string) {
	s.open(release.HealthPath)
	doomed, closeTab := s.newTab()
	doomed.runIntoAConflict(path)
	doomed.write("tence, finished")
	for _, text := range []string{"O firmie", "O naszej firmie"} {
		doomed.fill("title.pl", text)
		doomed.press("s", kb.ModifierCtrl)
		doomed.until(`localStorage.length === 0`)
		s.wantDraft("about", "title.pl", text)
	}
	doomed.inspect()
	closeTab()

	s.open("/")
	s.follow("Decide now")
	s.see("Half a sentence, finished", "Theirs")
	s.follow("Keep the chosen text")
	s.wantField(path, "Half a sentence, finished")
	s.seeNo("Unsaved text")
}

func conflictChosenOffline(s *staff, path string) {
	s.runIntoAConflict(path)
	s.followIn("#editor-state", "Decide now")
	s.offline.Store(true)
	s.follow("Keep the chosen text")
	s.offline.Store(false)

	s.open("/")
	s.follow("Decide now")
	s.follow("Keep the chosen text")
	s.wantDraft("about", path, "Half a sen")
}

func deletedUnderneath(s *staff) {
	s.edit("privacy")
	s.colleagueApplies(model.Deleted, model.Edit{Item: s.item("privacy"), Delete: true})
	s.returnToTheTab()
	s.see("jan@example.com deleted this")
	s.fill("body.en", "An afternoon of work")
	s.followMenu("Site", "Bin")
	s.seeIn("h1", "Bin")
	s.follow("Decide now")
	s.see("An afternoon of work")
	s.inspect()
	s.follow("Keep it for later")
	s.followIn("nav", "Unsaved text (1)")
	s.inspect()
	s.follow("Decide now")
	s.follow("Restore it, with my text")
	s.wantField("body.en", "An afternoon of work")
}

func leavingALongText(s *staff) {
	long := strings.Repeat("x", 2001)
	s.edit("about")
	s.fill("description.en", long)
	s.signOut()
	s.signIn()
	s.follow("Decide now")
	s.wantField("description.en", long)
	s.inspect()
	s.fill("description.en", long+"more")
	s.follow("Drop my text")
	s.see("Your unsaved text is dropped", "Nothing to publish")
	s.seeNo("Decide now")
	if s.warnings.Load() > 0 {
		s.t.Error("the browser warned of leaving text that was kept")
	}
}

func discardedUnderneath(s *staff) {
	live := s.item("about")
	s.change("about", "title.en", "My newer work")
	s.addUser(colleague().Name, "Jan", model.Editor)
	opening := httptest.NewRequest(http.MethodGet, admin.ItemURL(live.ID), nil)
	for _, cookie := range s.signedIn(colleague().Name) {
		opening.AddCookie(cookie)
	}
	s.app.ServeHTTP(httptest.NewRecorder(), opening)
	s.see("Also open right now: jan@example.com")
	s.seeNo("out of date")

	s.colleagueApplies(model.Discarded, model.Edit{Item: live})
	s.returnToTheTab()
	s.see("Discarded a draft, by jan@example.com")
	s.until(`!document.querySelector("#editor-state.good")`)
	s.inspect()
	s.follow("Load the latest")
	s.wantField("title.en", "About us")

	s.colleagueSaves("about", "body.en", "Irreplaceable")
	s.returnToTheTab()
	s.follow("Discard draft")
	s.see("unpublished work by jan@example.com", "Irreplaceable")
	s.inspect()
}

func anotherUserSignsIn(s *staff, path string) {
	s.addUser(colleague().Name, "Jan", model.Editor)
	s.edit("about")
	s.skip(auth.IdleLimit)
	s.fill(path, "Typed by Anna")
	s.seeIn("#editor-state", "your sign-in has expired")
	s.becomes(colleague().Name)
	s.seeIn("#editor-state", "Someone else has signed in")
	s.open("/")
	s.seeIn("nav", "Jan")
	s.seeNo("Decide now")
	s.wantSaves("about", 1)

	s.becomes(email)
	s.open("/")
	s.follow("Decide now")
	s.click("Save draft")
	s.saved()
	s.wantDraft("about", path, "Typed by Anna")
	s.seeNo("This is what you typed")
}

func textOnlyInTheBrowser(s *staff) {
	s.edit("settings")
	s.addUser("other@example.com", "Other", model.Admin)
	anna, err := s.store.UserByEmail(s.t.Context(), email)
	must(s.t, err)
	must(s.t, s.store.SetAccess(s.t.Context(), model.CommandLine(), anna.ID, model.Editor, false))
	s.fill("securityContact", "typed@example.com")
	s.seeIn("#editor-state", "Only an admin")
	s.followIn("nav", "Overview")
	s.see("kept only in this browser")
	if file := s.download("Download it", "unsaved.txt"); !strings.Contains(file, "typed@example.com") {
		s.t.Errorf("the file holds:\n%s", file)
	}
	s.click("Drop my text")
	s.until(`localStorage.length === 0`)
}
