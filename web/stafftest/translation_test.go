package stafftest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/publish/testenv"
)

func TestTranslations(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	journey(t, "still correct", stillCorrect)
	journey(t, "through a translator", throughATranslator)
	journey(t, "in place, by keyboard", translateInPlace)
	journey(t, "the content file", contentFile)
	journey(t, "the back-office in Polish", inPolish)
}

// download clicks something, and returns the file that the browser saves.
func (s *staff) download(label, name string) string {
	s.t.Helper()
	dir := s.t.TempDir()
	_, err := chromedp.CallBrowser(s.tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	must(s.t, err)
	s.click(label)
	for pace := time.Tick(25 * time.Millisecond); s.tab.Err() == nil; <-pace {
		if content, err := os.ReadFile(filepath.Join(dir, name)); err == nil && len(content) > 0 {
			return string(content)
		}
	}
	s.t.Fatalf("%s was not downloaded", name)
	return ""
}

func stillCorrect(s *staff) {
	s.change("about", "title.en", "About our team")
	s.clickIn(".views", "Polish stale")
	s.seeIn(".stale ins", "our team")
	s.follow("Still correct")
	s.wantField("title.pl", "O nas")
	s.seeNo("Still correct")
}

func throughATranslator(s *staff) {
	const old, translated = "Częste pytania", "Pytania i odpowiedzi"
	s.change("faq", "title.en", "Questions and answers")
	s.followIn("nav", "Overview")
	s.follow("Stale translations\n1")
	s.see("1 stale")
	s.click("Hand off to a translator")
	s.inspect()
	s.choose("format", "csv")
	s.click("Only what is missing or stale")
	file := s.download("Download the texts", "translations-2027-01-15.csv")
	if !strings.Contains(file, "page.faq.title") || strings.Contains(file, "page.about.title") {
		s.t.Fatalf("the file should hold only the stale text:\n%s", file)
	}

	importFile := func() {
		s.t.Helper()
		s.upload("#translations-file", "back.csv", []byte(strings.Replace(file, old, translated, 1)))
		s.follow("Show what would change")
		s.seeIn("ins", "odpowiedzi")
		s.wantDraft("faq", "title.pl", old)
	}
	importFile()
	s.inspect()
	s.follow("Import into the drafts")
	s.wantDraft("faq", "title.pl", translated)
	s.follow("Undo")
	s.inspect()
	s.follow("Undo the import")
	s.wantDraft("faq", "title.pl", old)

	importFile()
	s.follow("Import into the drafts")
	s.followIn(".topbar", "Publish")
	s.seeNo("to check first")
	s.publishReviewed()
	s.wantPublic("/pl/pytania/", translated)
}

func translateInPlace(s *staff) {
	s.colleagueSaves("privacy", "title.pl", "")
	s.colleagueSaves("privacy", "description.pl", "")
	s.open("/translations?show=missing")
	s.see("2 missing")
	s.tabTo("title.pl")
	s.write("Twoje dane")
	s.press(kb.Enter)
	s.until(`document.activeElement.name === "description.pl"`)
	s.write("Co o Tobie wiemy.")
	s.press(kb.Enter, kb.ModifierCtrl)
	s.until(`document.querySelectorAll(".save-state.good").length === 2 && !document.querySelector(".texts .note.bad")`)
	s.wantDraft("privacy", "title.pl", "Twoje dane")
	s.wantDraft("privacy", "description.pl", "Co o Tobie wiemy.")

	s.open("/translations")
	s.follow("Next")
	s.see("Page 2")
}

func contentFile(s *staff) {
	s.open("/transfer")
	s.upload("#content-file", "site.zip", []byte(s.download("Download everything", "site-2027-01-15.zip")))
	s.followIn("form:has(#content-file)", "Show what would change")
	s.see("would change nothing")

	s.open("/transfer")
	file := s.download("As one JSON file", "site-2027-01-15.json")
	s.upload("#content-file", "cut.json", []byte(file[:len(file)/2]))
	s.followIn("form:has(#content-file)", "Show what would change")
	s.seeIn("[role=alert]", "Nothing was imported from cut.json")

	s.upload("#content-file", "site.json", []byte(strings.Replace(file, "5 000 PLN", "9 000 PLN", 1)))
	s.followIn("form:has(#content-file)", "Show what would change")
	s.see("Share capital")
	s.follow("Import into the drafts")
	s.wantDraft("company", "identifiers.shareCapital", "9 000 PLN")
}

func inPolish(s *staff) {
	s.open("/account")
	s.choose("language", "pl")
	s.follow("Save")
	s.until(`document.documentElement.lang === "pl"`)
	s.seeIn("nav", "Usługi")
	s.change("company", "legalName", " ")
	s.see("Zapisano", "15 sty 2027")
	s.until(`/[ąćęłńóśźż]/.test(document.getElementById("notes-company-legalName").innerText)`)
	s.seeNo("Fill this in")
	s.inspect()
}
