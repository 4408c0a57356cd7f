package stafftest

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

func TestTheEditor(t *testing.T) {
	t.Parallel()
	journey(t, "problems show beside the field and block no save", problemsBesideTheField)
	visualJourney(t, "paste from Word and Google Docs", pasteFromOffice)
	journey(t, "paste from Word and Google Docs, in Markdown", func(s *staff) {
		s.prefersMarkdown()
		pasteFromOffice(s)
	})
	journey(t, "list entries", listEntries)
	journey(t, "the preview", preview)
	journey(t, "search", search)
	journey(t, "search and a download after the sign-in has expired", afterTheSignInExpired)
	journey(t, "a list of services", listOfServices)
}

func problemsBesideTheField(s *staff) {
	s.edit("company")
	s.fill("email", "hello")
	top := field("email") + `.getBoundingClientRect().top`
	before := s.read(top)
	s.save()
	s.seeIn("[data-region=summary]", "E-mail address")
	s.until(`Math.abs(`+top+` - %s) < 1`, before)

	s.fill("identifiers.taxID", "1234563219")
	s.save()
	s.wantDraft("company", "identifiers.taxID", "1234563219")
	s.seeIn(`[id="notes-company-identifiers.taxID"]`, "NIP")
	s.until(field("identifiers.taxID") + `.ariaInvalid === "true"`)
	s.inspect()
	s.clickIn("[data-region=summary]", "NIP")
	s.until(`document.activeElement.name === "identifiers.taxID"`)

	s.fill("identifiers.taxID", "PL 1234563218")
	s.fill("email", "hello@example.com")
	s.save()
	s.seeNo("to fix before")
	s.until(`!document.querySelector("[aria-invalid]")`)
	s.see("Nothing to publish")
}

const (
	fromWord = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style>p.MsoNormal {margin:0}</style></head><body><!--StartFragment-->
<p class=MsoNormal>We test <b>by hand</b>: see <a href="https://example.com/method">our method</a>.<o:p></o:p></p>
<p class=MsoListParagraph style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>·<span>&nbsp;</span></span><![endif]>Scope<o:p></o:p></p>
<p class=MsoListParagraph style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>·<span>&nbsp;</span></span><![endif]>Report<o:p></o:p></p>
<table class=MsoTableGrid><tr><td><p class=MsoNormal>Size</p></td><td><p class=MsoNormal>Days</p></td></tr>
<tr><td><p class=MsoNormal>Small</p></td><td><p class=MsoNormal>5</p></td></tr></table><!--EndFragment--></body></html>`
	fromGoogleDocs = `<meta charset="utf-8"><b style="font-weight:normal" id="docs-internal-guid-1"><p dir="ltr"><span style="font-weight:400">We test </span>` +
		`<span style="font-weight:700">by hand</span><span>: see </span><a href="https://example.com/method"><span style="text-decoration:underline">our method</span></a><span>.</span></p>` +
		`<ul><li dir="ltr"><p dir="ltr"><span>Scope</span></p></li><li dir="ltr"><p dir="ltr"><span>Report</span></p></li></ul>` +
		`<table><tbody><tr><td><p><span>Size</span></p></td><td><p><span>Days</span></p></td></tr><tr><td><p><span>Small</span></p></td><td><p><span>5</span></p></td></tr></tbody></table></b>`
	cleanMarkdown = "We test **by hand**: see [our method](https://example.com/method).\n\n- Scope\n- Report\n\n| Size | Days |\n|---|---|\n| Small | 5 |"
)

func (s *staff) paste(text, html string) {
	s.t.Helper()
	s.read(js(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		clipboardData.setData("text/html", %s);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
	})()`, text, html))
}

func pasteFromOffice(s *staff) {
	s.edit("faq")
	for name, html := range map[string]string{"body.en": fromWord, "body.pl": fromGoogleDocs} {
		s.fill(name, "Old text")
		s.press("a", kb.ModifierCtrl)
		s.paste("We test by hand:\r\nsee our method.", html)
		s.until(valueOf(name) + `.includes("**")`)
		s.save()
		s.wantDraft("faq", name, cleanMarkdown)
	}
}

func listEntries(s *staff) {
	const list = `[id="field-standards"]`
	standards := func() (all []string) {
		it := s.item("web-pentest")
		for _, entry := range it.Entries("standards") {
			all = append(all, it.Get(model.Path("standards", entry)))
		}
		return all
	}
	before := standards()
	s.edit("web-pentest")
	s.click("+ Add a standard")
	s.until(`[...document.activeElement.list.options].some(({ value }) => value === "OWASP MASVS")`)
	s.write("PTES")
	s.save()
	s.clickIn(list+" li:last-child", "Move up")
	s.save()
	s.clickIn(list+" li:first-child", "Remove")
	s.save()
	if want := slices.Insert(before, len(before)-1, "PTES")[1:]; !slices.Equal(standards(), want) {
		s.t.Errorf("the standards are %q, want %q", standards(), want)
	}
}

func (s *staff) seeInPreview(text string) {
	s.t.Helper()
	s.until(`frames.preview.document.body.innerText.includes(%s)`, text)
}

func preview(s *staff) {
	s.edit("api-pentest")
	s.click("Preview")
	s.fill("summary.en", " ")
	s.fill("name.pl", "Test interfejsów")
	s.fill("name.en", "Interface test")
	s.saved()
	s.see("to fix before")
	s.seeIn("h1", "Interface test")
	s.seeInPreview("Interface test")
	s.until(`frames.preview.innerWidth > 768`)
	s.clickIn(".preview", "Phone")
	s.until(`frames.preview.innerWidth <= 375`)
	s.clickIn(".preview", "PL")
	s.seeInPreview("Test interfejsów")
	s.clickIn(".preview", "Markdown")
	s.seeInPreview("# Test interfejsów")
	s.clickIn(".preview", "JSON")
	s.seeInPreview(`"Interface test"`)

	s.edit("guidance")
	s.seeInPreview("/agent-instructions.md")

	s.open("/preview/en/services/")
	s.follow("Interface test")
	s.until(`location.pathname === "/preview/en/api-pentest/"`)
	s.wantNotPublic("/en/api-pentest/", "Interface test")
}

func search(s *staff) {
	s.open("/")
	s.press("k", kb.ModifierCtrl)
	s.write("lodz")
	s.seeIn("#finder mark", "Łódź")
	s.inspect()
	s.press(kb.ArrowDown)
	s.leaving(func() { s.press(kb.Enter) })
	s.until(`document.activeElement.value?.includes("Łódź")`)
}

func afterTheSignInExpired(s *staff) {
	s.skip(auth.IdleLimit)
	s.press("k", kb.ModifierCtrl)
	s.write("lodz")
	s.until(`document.querySelector("#finder .found a")?.href.endsWith("lodz")`)
	s.followIn("#finder", "Your sign-in has expired")
	s.signIn()
	s.seeIn("mark", "Łódź")

	s.open("/transfer")
	s.skip(auth.IdleLimit)
	s.follow("Download everything")
	s.fill("email", email)
	s.fill("password", password)
	s.download("Sign in", "site-2027-01-15.zip")
	s.seeIn("h1", "Import and export")
}

func listOfServices(s *staff) {
	s.open("/services")
	s.follow("Move Mobile")
	s.seeIn(".items li:first-child", "Mobile")
	s.fill("title", "Red team: Łódź")
	s.follow("Add service")
	s.wantField("id", "red-team-lodz")

	s.open("/services")
	s.choose("status", string(model.StatusDraft))
	s.follow("Filter")
	s.see("Red team")
	s.seeNo("Mobile")
	s.back()
	s.see("Mobile")
	s.wantField("status", "")

	s.colleagueSaves("consulting", "name.en", strings.Repeat("Unbroken", 40))
	s.onAPhone()
	for _, path := range []string{"/services", "/", "/review", "/items/" + string(s.item("consulting").ID) + "/history"} {
		s.open(path)
		s.wantNoSidewaysScrolling()
	}
}
