package stafftest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web"
)

func TestNothingGoesOutUnready(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	journey(t, "Back to the review, after a discard and a colleague's edit", backToTheReview)
	journey(t, "a reload of the review", reloadOfTheReview)
	journey(t, "a colleague holds what is ticked", colleagueHoldsMeanwhile)
	journey(t, "new pages, for someone who works alone", newPagesAlone)
	journey(t, "ticks while offline", ticksWhileOffline)
	journey(t, "a restart during a publish", restartDuringAPublish)
	journey(t, "every count in the top bar, in Polish", fullTopBar)
}

func (s *staff) box(name string) string { return "#" + string(s.item(name).ID) }

// wantTicked takes titles, in the order of the screen.
func (s *staff) wantTicked(titles ...string) {
	s.t.Helper()
	s.until(`[...document.querySelectorAll(".change :checked + span strong")].map((each) => each.innerText).join() === %s`, strings.Join(titles, ","))
}

func (s *staff) back() {
	s.t.Helper()
	s.leaving(func() { s.read(`history.back()`) })
}

func (s *staff) reload() {
	s.t.Helper()
	s.leaving(func() { s.do(chromedp.Reload()) })
}

func backToTheReview(s *staff) {
	s.colleagueSaves("web-pentest", "name.en", "Discarded")
	s.colleagueSaves("about", "title.en", "Held")
	s.colleagueSaves("faq", "title.en", "Wanted")
	s.open("/review")
	s.clickIn(s.box("about"), "Held")
	s.followIn(s.box("web-pentest"), "Edit")
	s.follow("Discard draft")
	s.follow("Discard draft")
	s.colleagueSaves("company", "name", "Also wanted")
	s.leaving(func() { s.read(`history.go(-3)`) })

	s.wantTicked("Company", "Wanted")
	s.see("2 of 3 changes", "Publish 2 changes")
	s.inspect()
	s.publishReviewed()
	s.wantPublic("/en/faq/", "Wanted")
	s.wantNotPublic("/en/about/", "Held")
	s.back()
	s.wantTicked()
}

func reloadOfTheReview(s *staff) {
	s.colleagueSaves("about", "title.en", "Held")
	s.colleagueSaves("company", "identifiers.taxID", "1")
	s.open("/review")
	s.clickIn(s.box("about"), "Held")
	s.see("1 of 2 changes")
	s.fill("note", "Agreed on Monday")
	s.follow("Company › NIP")
	s.back()
	s.wantTicked("Company")
	s.wantField("note", "Agreed on Monday")

	s.clickIn(s.box("about"), "Held")
	s.see("2 of 2 changes")
	// The reload overtakes this untick.
	arrived := make(chan struct{})
	s.disturbSaves(func(http.ResponseWriter, *http.Request) {
		s.mendSaves()
		close(arrived)
		<-s.t.Context().Done()
	})
	s.clickIn("#company", "Company")
	select {
	case <-arrived:
	case <-s.tab.Done():
		s.t.Fatal("the untick was never sent")
	}
	s.reload()
	s.wantTicked("Held")
	s.wantField("note", "Agreed on Monday")
}

func colleagueHoldsMeanwhile(s *staff) {
	s.colleagueSaves("about", "title.en", "Second thoughts")
	s.colleagueSaves("faq", "title.en", "Wanted")
	s.open("/review")
	must(s.t, s.store.Hold(s.t.Context(), colleague(), s.item("about").ID))
	s.follow("Publish now")
	s.seeIn("[role=alert]", "“Second thoughts” has been marked as not ready")
	s.wantTicked("Wanted")
	s.reload()
	s.wantNotPublic("/en/faq/", "Wanted")

	s.colleagueSaves("about", "body.en", "Unseen")
	s.leaving(func() { s.clickIn(s.box("about"), "Second thoughts") })
	s.see("a moment ago", "Unseen")
	s.wantTicked("Wanted")
	s.publishReviewed()
	s.wantNotPublic("/en/about/", "Second thoughts")
}

func newPagesAlone(s *staff) {
	for _, title := range []string{"Careers", "Press", "Secret"} {
		s.open("/pages")
		s.fill("title", title)
		s.follow("Add page")
	}
	s.fill("body.en", "Typed just before the click")
	s.follow("Ready to publish")
	s.until(`document.querySelector(".readiness [aria-pressed=true]").value === %s`, model.ReadinessReady)
	s.follow("Not ready")
	s.inspect()

	s.followIn(".topbar", "3 not ready")
	s.click("Tick all")
	s.clickIn(s.box("secret"), "Secret")
	s.see("2 of 3 changes")
	s.publishReviewed()
	s.wantPublic("/en/press/", "200 OK")
	s.wantPublic("/en/secret/", "404")
}

func ticksWhileOffline(s *staff) {
	s.colleagueSaves("about", "title.en", "Held")
	s.open("/review")
	s.offline.Store(true)
	s.clickIn(s.box("about"), "Held")
	s.see("not saved yet")
	s.offline.Store(false)
	s.see("Marked as not ready by", "0 of 1 changes")
	s.seeNo("not saved yet")
}

func restartDuringAPublish(s *staff) {
	s.colleagueSaves("about", "title.en", "Cut short")
	s.open("/review")
	s.uploads.Lock()
	defer s.uploads.Unlock()
	s.follow("Publish now")
	s.see("You can close this tab")
	fresh, err := web.New(s.t.Context(), s.app.Config)
	must(s.t, err)
	s.restarted.Store(fresh)
	s.see("Imprint has restarted since", "did not change the live site")
}

func fullTopBar(s *staff) {
	for _, name := range []string{"about", "faq", "privacy"} {
		s.colleagueSaves(name, "title.en", "New "+name)
	}
	must(s.t, s.store.Hold(s.t.Context(), colleague(), s.item("about").ID))
	s.open("/review?only=" + string(s.item("faq").ID))
	s.click("Publish later")
	s.read(`document.querySelector("[name=at]").value = "2030-01-01T09:00"`)
	s.follow("Schedule")
	s.open("/account")
	s.choose("language", "pl")
	s.follow("Save")
	s.seeIn(".topbar", "1 niegotowa", "1 zaplanowana", "Opublikuj 1 zmianę")
	for _, width := range []int64{960, 1216} { // The narrowest of each layout.
		s.do(chromedp.EmulateViewport(width, 700))
		s.until(`innerWidth === %s && document.documentElement.scrollWidth === document.documentElement.clientWidth`, width)
	}
}
