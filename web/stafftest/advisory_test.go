package stafftest

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestAdvisories(t *testing.T) {
	t.Parallel()
	journey(t, "written with code, a footnote, a screenshot and a PDF, and published when its embargo ends", func(s *staff) {
		s.followIn(".sidebar", "Advisories")
		s.fill("title", "Open gate")
		s.prefersMarkdown()
		s.follow("Add advisory")
		s.fill("body.en", "Anyone can sign in.")
		s.click("Footnote")
		s.write("Since version 2.\n\n```http\nGET /admin HTTP/1.1\n```")
		s.give("drop", ":focus", "login.png", picture(s.t, 600))
		s.until(valueOf("body.en") + `.trim().endsWith("login)")`)
		s.give("drop", ":focus", "Full report.pdf", []byte("%PDF-1.4 the details"))
		s.until(valueOf("body.en") + `.trim().endsWith("(/files/full-report.pdf)")`)
		s.fill("cvss", "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H")
		s.fill("embargo", s.now().Add(10*time.Minute).Format(time.RFC3339))
		s.save()
		s.see("Severity: Critical 9.8", "Under embargo until", "3 under embargo")
		s.inspect()

		s.edit("login")
		s.see("It waits for the embargo on “Open gate”")
		s.fill("alt.en", "The sign-in form")
		s.save()
		s.edit("open-gate")
		s.follow("Schedule it for then")
		s.see("full-report.pdf", "It cannot be published now")
		s.inspect()
		s.follow("Schedule")
		s.see("Scheduled.")
		s.wantPublic("/files/full-report.pdf", "404")

		s.skip(12 * time.Minute)
		must(s.t, s.publisher.Tick(s.t.Context()))
		for _, part := range []string{"Critical 9.8", `class="hl-`, "Since version 2.", `alt="The sign-in form"`, `href="/files/full-report.pdf"`} {
			s.wantPublic("/en/advisories/open-gate/", part)
		}
		s.wantPublic("/files/full-report.pdf", "the details")

		s.open("/advisories")
		s.click("Tick all on this page")
		s.choose("do", "tag")
		s.fill("with", "gateways")
		s.follow("Apply")
		s.seeIn(".items", "Critical 9.8 · gateways")
		s.inspect()
	})

	journey(t, "the menu fits a laptop, with its longest group open", func(s *staff) {
		s.do(chromedp.EmulateViewport(1366, 650))
		s.open("/users")
		s.until(`(({scrollHeight, clientHeight}) => scrollHeight <= clientHeight)(document.querySelector(".sidebar .links"))`)
	})
}
