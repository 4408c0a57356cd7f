package stafftest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestFromAnEmptySiteToAPublishAndARollback(t *testing.T) {
	t.Parallel()
	s := openBrowser(t, newSite(t))
	s.openSetupLink()
	s.inspect()
	s.createAdmin()
	s.seeNo("Problems")
	s.follow("Use the starter content")
	s.see("Imported: Starter content")
	s.inspect()

	s.follow("Review and publish")
	s.see("8 problems block this publish")
	s.until(`document.querySelector("#review .primary").disabled`)
	s.follow("Company › Trading name")
	for name, text := range map[string]string{
		"name": "Example Labs", "legalName": "Example Labs sp. z o.o.", "email": "hello@example.com", "address.streetAddress": "ul. Przykładowa 1",
		"address.postalCode": "90001", "address.addressLocality": "Łódź", "address.addressCountry": "pl",
	} {
		s.fill(name, text)
	}
	// Leaving by a link saves first.
	s.followIn("nav", "Overview")
	s.seeIn(".steps .done", "Describe the company")
	s.seeIn(".steps li:not(.done)", "Write the home page's headline", "Choose a look")
	s.follow("Add the contact details")
	s.fill("email", "sales@example.com")
	s.wantPublic("/api/v1/services.json", "internal_error")
	s.publish()
	s.see("Release 1 is live", "Live, confirmed")
	s.inspect()
	s.wantPublic("/api/v1/company.json", `"90-001"`)

	const summary, nip = "Ręczny test z retestem w cenie.", "1234563218"
	showsSummary := []string{"/api/v1/services/web-pentest.json", "/pl/web-pentest/", "/pl/web-pentest/index.md"}
	wantOldSite := func() {
		t.Helper()
		for _, path := range showsSummary {
			s.wantNotPublic(path, summary)
		}
		s.wantNotPublic("/api/v1/company.json", nip)
	}
	s.change("web-pentest", "summary.pl", summary)
	s.change("company", "identifiers.taxID", "123-456-32-18")
	wantOldSite()

	s.followIn(".topbar", "Publish 2 changes")
	s.fill("note", "A new summary")
	s.publishReviewed()
	s.see("Release 2 is live", s.publicURL+"/pl/web-pentest/")
	for _, path := range showsSummary {
		s.wantPublic(path, summary)
	}
	s.wantPublic("/api/v1/company.json", nip)
	s.wantPublic("/pl/web-pentest/", nip)

	s.follow("All releases")
	s.see("A new summary")
	s.follow("Compare the chosen two")
	s.seeIn("ins", nip)
	s.inspect()
	s.follow("Releases")
	s.follow("Roll back to this")
	s.seeIn("del", nip)
	s.inspect()
	s.follow("Roll back now")
	s.seeIn("h1", "Release 1 is live")
	wantOldSite()

	// What a rollback undid is held back until it is ticked.
	s.change("consulting", "name.en", "Advice by the day")
	s.followIn(".topbar", "Publish 1 change")
	s.see("Held back, because a rollback undid it", "1 of 3")
	s.publishReviewed()
	s.wantPublic("/en/consulting/", "Advice by the day")
	s.wantNotPublic("/api/v1/company.json", nip)

	s.open("/review")
	s.clickIn("#company", "Company")
	s.see("1 of 2")
	s.publishReviewed()
	s.wantPublic("/api/v1/company.json", nip)
	s.wantNotPublic("/pl/web-pentest/", summary)
}

// tabTo presses Tab until the focus is on something with a name or a text.
func (s *staff) tabTo(name string) {
	s.t.Helper()
	for range 150 {
		s.press(kb.Tab)
		if s.read(js(`((it, name) => it !== document.body && (it.name === name || it.innerText.trim().startsWith(name)))(document.activeElement, %s)`, name)) == "true" {
			s.until(`getComputedStyle(document.activeElement).outlineStyle !== "none"`)
			return
		}
	}
	s.t.Fatalf("the Tab key never reaches %q", name)
}

func (s *staff) enter(name string) {
	s.t.Helper()
	s.tabTo(name)
	s.leaving(func() { s.press(kb.Enter) })
}

func TestTheMainFlow(t *testing.T) {
	t.Parallel()
	journey(t, "by keyboard alone", func(s *staff) {
		s.enter("Services")
		s.tabTo("Skip to content")
		s.press(kb.Enter)
		s.enter("Web application")
		s.tabTo("name.en")
		s.press("a", kb.ModifierCtrl)
		s.press("Web test")
		s.saved()
		s.press(kb.Tab, kb.ModifierShift)
		s.until(`document.activeElement.innerText === "Save draft"`)
		const viewButtons, backLink = 5, 1
		s.press(strings.Repeat(kb.Tab, viewButtons+backLink+1), kb.ModifierShift)
		s.until(`document.activeElement.innerText.startsWith("Publish 1 change")`)
		s.leaving(func() { s.press(kb.Enter) })
		s.enter("Publish now")
		s.seeIn("h1", "Release 2 is live")
		s.wantPublic("/en/web-pentest/", "Web test")
	})

	journey(t, "on a phone", func(s *staff) {
		s.onAPhone()
		defer s.onALaptop()
		s.open("/")
		s.clickIn(".topbar", "Menu")
		s.followIn("nav", "Pages")
		s.wantNoSidewaysScrolling()
		s.follow("About us")
		s.fill("title.en", "Who we are")
		s.saved()
		s.wantNoSidewaysScrolling()
		s.followIn(".topbar", "Publish 1 change")
		s.wantNoSidewaysScrolling()
		s.publishReviewed()
		s.wantNoSidewaysScrolling()
		s.wantPublic("/en/about/", "Who we are")
	})

	journey(t, "without JavaScript", func(s *staff) {
		s.withoutScripts()
		s.edit("api-pentest")
		s.until(`!document.querySelector(".toolbar").checkVisibility()`)
		s.fill("name.en", "API test")
		s.follow("+ Add a standard")
		s.wantField("name.en", "API test")
		entries := s.item("api-pentest").Entries("standards")
		added := entries[len(entries)-1]
		s.fill("standards."+added, "ISO 27001")
		s.followIn(`[id="field-standards"] li:last-child`, "Move up")
		s.follow("Save draft")
		s.see("The draft is saved.")
		if moved := s.item("api-pentest").Entries("standards"); moved[len(moved)-2] != added {
			s.t.Errorf("%s did not move up in %v", added, moved)
		}
		s.followIn(".topbar", "Publish 1 change")
		s.follow("Check the ticked items")
		s.publishReviewed()
		s.wantPublic("/api/v1/services/api-pentest.json", "ISO 27001")
	})
}
