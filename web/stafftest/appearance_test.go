package stafftest

import (
	"testing"

	"github.com/imprint-cms/imprint/publish/testenv"
)

func TestAppearance(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	journey(t, "each choice shows on the firm's own page before it is published", func(s *staff) {
		const styleOf = `frames.preview.getComputedStyle(frames.preview.document.querySelector(%s))`
		s.open("/appearance")
		s.inspect()
		s.read(`document.querySelector("[name=look][value=technical]").click()`)
		s.until(styleOf+`.fontFamily.includes("monospace")`, "h1")
		s.fill("css", ":root { --muted: #222 }")
		s.see("In the dark theme, --muted on --paper")
		s.fill("css", "h1 { letter-spacing: 3px }")
		s.save()
		s.choose("page", "page-contact")
		s.until(`frames.preview.document.querySelector("h1").innerText === "Contact" && `+styleOf+`.letterSpacing === "3px"`, "h1")

		// The other settings are another form of the same item, and must leave these alone.
		s.change("settings", "licence.name.en", "All rights reserved")
		s.fill("licence.name.pl", "Prawa zastrzeżone")
		s.publish()
		s.wantPublic("/en/", "All rights reserved")
		s.open("/appearance")
		s.wantField("css", "h1 { letter-spacing: 3px }")
		s.until(`document.querySelector("[name=look]:checked").value === "technical"`)
	})

	journey(t, "a block's picker takes an upload, and offers only what the block can show", func(s *staff) {
		s.open("/items/page-contact")
		s.click("Block")
		s.read(`document.querySelector("[data-block=video]").click()`)
		s.upload("#finder [type=file]", "notes.txt", []byte("Notes"))
		s.seeIn("#finder", "Nothing in the library matches")
		s.upload("#finder [type=file]", "page.pdf", []byte("<html>"))
		s.seeIn("#finder [role=alert]", "page.pdf")
		s.upload("#finder [type=file]", "demo.mp4", []byte("\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom"))
		s.seeIn("#finder", "/files/demo.mp4")
		s.inspect()
		s.read(`document.querySelector("#finder .found button").click()`)
		s.until(valueOf("body.en") + `.includes('::video{name="demo.mp4"}')`)
	})

	journey(t, "an upload can be chosen at once in the form's selects", func(s *staff) {
		s.open("/items/page-contact")
		s.click("Image")
		s.upload("#finder [type=file]", "notes.txt", []byte("Notes"))
		s.seeIn("#finder", "Nothing in the library matches")
		s.upload("#finder [type=file]", "hero.png", picture(t, 64))
		s.seeIn("#finder", "/images/hero")
		s.until(`[...` + field("image") + `.options].map((option) => option.text).join() === "None,hero"`)
	})

	journey(t, "the home page's first block keeps the rest of the page", func(s *staff) {
		s.open("/items/page-home")
		s.click("Block")
		s.inspect()
		s.clickIn("#blocks", "Key numbers")
		s.save()
		s.until(`/:::\n\n:::figures[^]*::services/.test(` + valueOf("body.en") + `)`)
		s.click("Preview")
		s.until(`["figures", "services"].every((name) => frames.preview.document.querySelector("." + name))`)
		s.publish()
		s.wantPublic("/en/index.md", "### 10")
		s.wantPublic("/en/index.md", "/en/web-pentest/")
	})
}
