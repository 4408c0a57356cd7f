package stafftest

import (
	"sync"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/testenv"
)

func TestReviewAndPublish(t *testing.T) {
	t.Parallel()
	journey(t, "only what was reviewed and ticked goes out", onlyWhatWasReviewed)
	journey(t, "closing the tab does not stop a publish", closingTheTab)
	journey(t, "a schedule", schedule)
	journey(t, "a schedule that a rollback stopped", stoppedSchedule)
}

func TestHistory(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	journey(t, "compare, discard and restore", compareDiscardRestore)
	journey(t, "the bin", bin)
	journey(t, "API versions", apiVersions)
	journey(t, "a retired service", retiredService)
}

func onlyWhatWasReviewed(s *staff) {
	s.colleagueSaves("company", "identifiers.taxID", "1234563219")
	s.colleagueSaves("web-pentest", "name.pl", "Test stron")
	s.change("web-pentest", "name.en", "Web application security test")
	s.followIn("nav", "Overview")
	s.seeIn(".tile", "Ready to publish\n2")
	s.seeIn(".tile.bad", "Problems")
	s.see("Release 1 is live", "Edited: Web application security test")

	s.followIn(".topbar", "Publish 2 changes")
	s.seeIn("del", "penetration")
	s.seeIn("ins", "security")
	s.seeIn(".change", "jan@example.com", email, "Name (Polish)")
	s.see("Company › NIP", "Fix the problems")
	s.inspect()
	s.clickIn("#company", "Company")
	s.seeNo("Company › NIP")
	s.until(`((paths) => paths.includes("/en/web-pentest/") && !paths.includes("/company.json"))(document.querySelector("[data-region=addresses]").textContent)`)

	s.colleagueSaves("web-pentest", "name.en", "Nobody reviewed this")
	s.publishReviewed()
	s.wantPublic("/en/web-pentest/", "Web application security test")
	s.wantNotPublic("/en/web-pentest/", "Nobody reviewed this")
	s.wantNotPublic("/api/v1/company.json", "1234563219")
	s.see("Publish 1 change", "1 not ready")
}

func closingTheTab(s *staff) {
	s.colleagueSaves("about", "title.en", "Published unwatched")
	other, closeTab := s.newTab()
	other.open("/review")
	s.uploads.Lock()
	resume := sync.OnceFunc(s.uploads.Unlock)
	defer resume()
	other.follow("Publish now")
	other.see("You can close this tab")
	other.inspect()
	progress := other.read(`location.pathname`)
	closeTab()

	s.open(progress)
	s.wantNotPublic("/en/about/", "Published unwatched")
	resume()
	s.seeIn("h1", "is live")
	s.wantPublic("/en/about/", "Published unwatched")
}

func (s *staff) scheduleAt(local string) {
	s.t.Helper()
	s.open("/review")
	s.click("Publish later")
	s.choose("at", local)
	s.followIn(".side", "Schedule")
}

func (s *staff) letTimePass(d time.Duration) {
	s.t.Helper()
	s.skip(d)
	must(s.t, s.publisher.Tick(s.t.Context()))
}

func schedule(s *staff) {
	s.colleagueSaves("faq", "title.en", "Scheduled title")
	s.scheduleAt("2027-03-28T02:30")
	s.seeIn("[role=alert]", "does not exist")
	s.wantField("at", "2027-03-28T02:30")

	s.scheduleAt("2027-07-01T09:00")
	s.seeIn("#schedules", "1 Jul 2027, 09:00", "Scheduled title")
	s.follow("Cancel")
	s.until(`!document.querySelector("#schedules li")`)
	s.see("Cancelled a scheduled publish: 1 Jul 2027, 09:00")

	s.edit("faq")
	s.see("Its schedule did not publish it")
	s.follow("Ready to publish")
	s.scheduleAt("2027-01-15T10:30")
	s.edit("faq")
	s.see("Scheduled for 15 Jan 2027, 10:30", "Take it out of the schedule")
	s.inspect()
	s.colleagueSaves("faq", "title.en", "Edited since")
	s.letTimePass(20 * time.Minute)
	s.wantNotPublic("/en/faq/", "Scheduled title")
	s.letTimePass(10 * time.Minute)
	s.wantPublic("/en/faq/", "Scheduled title")
	s.wantNotPublic("/en/faq/", "Edited since")
}

func stoppedSchedule(s *staff) {
	s.change("privacy", "title.en", "The wrong title")
	s.publish()
	s.colleagueSaves("privacy", "body.en", "More of the same")
	s.scheduleAt("2027-01-15T10:20")
	s.open("/releases/1/rollback")
	s.follow("Roll back now")
	s.seeIn("h1", "Release 1 is live")
	s.letTimePass(30 * time.Minute)
	s.open("/")
	s.see("A scheduled publish did not go out.", "It did not publish")
	s.inspect()
	s.wantNotPublic("/en/privacy/", "The wrong title")
	s.follow("Dismiss")
	s.seeNo("did not go out")
}

func compareDiscardRestore(s *staff) {
	s.change("about", "title.en", "About")
	s.write(" the team")
	s.save()
	s.follow("History")
	s.seeIn(".items li:first-child", "2 saves", "Current draft")
	s.inspect()
	s.follow("Compare the chosen two")
	s.seeIn("ins", "the team")
	s.inspect()

	s.edit("about")
	s.follow("Discard draft")
	s.wantField("title.en", "About us")
	s.see("Nothing to publish")
	s.follow("History")
	s.followIn(".items li:nth-child(2)", "Restore")
	s.wantField("title.en", "About the team")
	s.wantNotPublic("/en/about/", "About the team")
}

func bin(s *staff) {
	s.edit("privacy")
	s.fill("title.en", "Your data")
	s.save()
	s.follow("Delete")
	s.see("“Your data” is in the bin")
	s.followMenu("Site", "Bin")
	s.see("Deleted by " + email)
	s.inspect()
	s.follow("Restore")
	s.wantField("title.en", "Your data")
	s.followMenu("Site", "Bin")
	s.see("The bin is empty")
}

func apiVersions(s *staff) {
	s.followMenu("Administration", "API versions")
	s.follow("Enable v2")
	s.follow("Make v2 current")
	s.choose("sunset-v1", "2027-02-01")
	s.follow("Deprecate v1")
	s.seeIn("[role=alert]", "180")
	s.choose("sunset-v1", "2027-12-01")
	s.follow("Deprecate v1")
	s.see("After the next publish", "1 Dec 2027")
	s.inspect()
	s.wantPublic("/api/v2/services.json", "404")
	s.publish()
	s.wantPublic("/api/v2/services.json", "web-pentest")
	s.wantPublic("/api/versions.json", "2027-12-01")
}

func retiredService(s *staff) {
	const document = "/api/v1/services/custom-solutions.json"
	s.edit("custom-solutions")
	s.click("Hide from the site")
	s.publish()
	s.wantPublic("/en/custom-solutions/", "<title>Services")
	s.wantPublic(document, "200 OK")
	s.open("/services")
	s.see("Retired services")
	s.follow("Withdraw now")
	s.inspect()
	s.follow("Withdraw now")
	s.seeIn("h1", "is live")
	s.wantPublic(document, "404 Not Found")
}
