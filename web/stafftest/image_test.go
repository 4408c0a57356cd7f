package stafftest

import (
	"bytes"
	"image"
	"image/png"
	"regexp"
	"testing"
)

func picture(t testing.TB, width int) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 40))))
	return file.Bytes()
}

// give hands a file to an element, as a "drop" or a "paste".
func (s *staff) give(how, selector, name string, content []byte) {
	s.t.Helper()
	s.read(js(`((how, selector, name, base64) => {
		const data = new DataTransfer(), options = { bubbles: true, cancelable: true };
		data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
		document.querySelector(selector).dispatchEvent(how === "drop"
			? new DragEvent(how, { ...options, dataTransfer: data })
			: new ClipboardEvent(how, { ...options, clipboardData: data }));
	})(%s, %s, %s, %s)`, how, selector, name, content))
}

func TestImages(t *testing.T) {
	t.Parallel()
	journey(t, "dropped on the library", func(s *staff) {
		s.open("/images")
		s.give("drop", ".dropzone", "notes.png", []byte("only text"))
		s.seeIn("[role=alert]", "notes.png was not added")
		s.give("drop", ".dropzone", "Our Office.png", picture(s.t, 60))
		s.see("Now describe it", "60 × 40 pixels", "Nowhere yet")
		s.fill("alt.en", "Our office")
		s.fill("alt.pl", "Nasze biuro")
		s.save()
		s.inspect()

		s.edit("faq")
		s.fill("body.en", "Visit us.")
		s.save()
		s.click("Image")
		s.clickIn("#finder", "our-office")
		s.until(valueOf("body.en") + `.trim().endsWith("our-office)")`)
		s.save()
		s.click("Preview")
		s.until(`frames.preview.document.querySelector("img[alt='Our office']")`)
		s.edit("our-office")
		s.seeIn(".side", "Common questions")
	})

	journey(t, "pasted into a body, and published only with its alt text", func(s *staff) {
		s.edit("about")
		s.fill("body.en", "Meet the team.")
		s.give("paste", ":focus", "team.png", picture(s.t, 80))
		s.until(valueOf("body.en") + `.trim().endsWith("team)")`)
		s.seeIn(".markdown a", "Now describe it")
		s.followIn(".topbar", "Publish")
		s.see("Fix the problems")
		s.follow("team › Alt text")
		s.fill("alt.en", "The whole team")
		s.fill("alt.pl", "Cały zespół")
		s.publish()
		s.wantPublic("/en/about/", `alt="The whole team"`)
		source := regexp.MustCompile(`<img[^>]* src="(?:http://[^/]+)?([^"]+)"[^>]*The whole team`).FindStringSubmatch(s.public("/en/about/"))
		if source == nil {
			s.t.Fatal("the image has no source")
		}
		s.wantPublic(source[1], "200 OK")
		s.open("/images")
		s.see("Used in 1 place")
		s.inspect()
	})
}
