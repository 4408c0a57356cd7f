package stafftest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTheMarkdownMode(t *testing.T) {
	t.Parallel()
	journey(t, "the toolbar and the link picker", toolbar)
	journey(t, "each button on an ordinary selection", ordinarySelections)
	journey(t, "Enter in a list", enterInAList)
	journey(t, "a typed address", typedAddresses)
}

func toolbar(s *staff) {
	const polishTools = `.markdown:has([name="body.pl"])`
	s.prefersMarkdown()
	s.edit("about")
	s.fill("body.pl", "Napisz")
	s.press("a", kb.ModifierCtrl)
	s.clickIn(polishTools, "Bold")
	s.wantField("body.pl", "**Napisz**")
	s.press("b", kb.ModifierCtrl)
	s.wantField("body.pl", "Napisz")

	s.clickIn(polishTools, "Link")
	s.write("pytania")
	s.until(`document.querySelector("#finder .found button")?.dataset.target === "/pl/pytania/"`)
	s.inspect()
	s.press(kb.Enter)
	s.wantField("body.pl", "[Napisz](/pl/pytania/)")
	s.clickIn(polishTools, "Heading")
	s.save()
	s.wantDraft("about", "body.pl", "## [Napisz](/pl/pytania/)")

	s.fill("body.pl", "raz\ndwa")
	s.press("a", kb.ModifierCtrl)
	s.clickIn(polishTools, "Numbered list")
	s.wantField("body.pl", "1. raz\n2. dwa")
	s.press("z", kb.ModifierCtrl)
	s.wantField("body.pl", "raz\ndwa")
	s.save()
}

// selecting types a body, and selects what stands between « and ».
func (s *staff) selecting(marked string) {
	s.t.Helper()
	s.fill("body.en", strings.NewReplacer("«", "", "»", "").Replace(marked))
	s.read(js(`((marked) => document.activeElement.setSelectionRange(marked.indexOf("«"), marked.indexOf("»") - 1))(%s)`, marked))
}

func (s *staff) wantBody(want string) {
	s.t.Helper()
	if got := strings.TrimSpace(s.read(valueOf("body.en"))); got != want {
		s.t.Errorf("the body is\n%s\nwant\n%s", got, want)
	}
}

func ordinarySelections(s *staff) {
	s.prefersMarkdown()
	s.edit("about")
	for _, step := range []struct{ before, button, typed, after string }{
		{"«one\n\ntwo»", "Bold", "", "**one**\n\n**two**"},
		{"«**one**\n\n**two**»", "Bold", "", "one\n\ntwo"},
		{"«## Title\n\n- a **b** c\n- d»", "Bold", "", "## **Title**\n\n- **a b c**\n- **d**"},
		{"«| a | b |\n|---|---|\n| c | d |»", "Italic", "", "| *a* | *b* |\n|---|---|\n| *c* | *d* |"},
		{"**«word»**", "Italic", "", "***word***"},
		{"«end.»Next", "Bold", "", "**end**.Next"},
		{"a «»", "Bold", "b", "a **b**"},
		{"«one\n\ntwo\n\nthree»", "Numbered list", "", "1. one\n2. two\n3. three"},
		{"«one\nwrapped\n\ntwo»\nbelow", "Bulleted list", "", "- one\n  wrapped\n- two\n\nbelow"},
		{"«- one\n- two»", "Bulleted list", "", "one\n\ntwo"},
		{"«- one\n- two»", "Task list", "", "- [ ] one\n- [ ] two"},
		{"«one\n\ntwo»", "Heading", "", "## one\n\n## two"},
		{"«one\n\ntwo»", "Quote", "", "> one\n>\n> two"},
		{"«> one\n>\n> two»", "Quote", "", "one\n\ntwo"},
		{"on«»e", "Callout", "", "> [!NOTE]\n> one"},
		{"run «ls» now", "Code in", "", "run `ls` now"},
		{"«a`b»", "Code in", "", "`` a`b ``"},
		{"«a\n```\nb»", "Code block", "", "````\na\n```\nb\n````"},
		{"Te«»xt\n\nMore", "Code block", "ls", "Text\n\n```\nls\n```\n\nMore"},
		{"Te«»xt\n\nMore", "Table", "Size", "Text\n\n| Size | B |\n|---|---|\n|   |   |\n\nMore"},
		{"Text«»", "Dividing line", "More", "Text\n\n---\n\nMore"},
		{"Fixed«».", "Footnote", "In May.", "Fixed[^1].\n\n[^1]: In May."},
	} {
		s.selecting(step.before)
		s.clickIn(".toolbar", step.button)
		if step.typed != "" {
			s.write(step.typed)
		}
		s.wantBody(step.after)
	}
}

func enterInAList(s *staff) {
	s.prefersMarkdown()
	s.edit("about")
	for start, want := range map[string]string{
		"- a":      "- a\n- b\n\nc",
		"9. a":     "9. a\n10. b\n\nc",
		"- [x] a":  "- [x] a\n- [ ] b\n\nc",
		"> a":      "> a\n> b\n\nc",
		"> - a":    "> - a\n> - b\n>\n> c",
		"```\n- a": "```\n- a\nb\n\nc",
	} {
		s.fill("body.en", start)
		s.press("\rb\r\rc")
		s.wantBody(want)
	}
}

func typedAddresses(s *staff) {
	s.prefersMarkdown()
	s.edit("about")
	for typed, want := range map[string]string{
		"/en/contact/#form":           "/en/contact/#form",
		"https://example.com/a_(b) c": `<https://example.com/a_\(b\) c>`,
	} {
		s.selecting("«words»")
		s.press("k", kb.ModifierCtrl)
		s.write(typed)
		s.press(kb.Enter)
		s.wantField("body.en", "[words]("+want+")")
	}
	s.selecting("[wo«»rds](/en/old/)")
	s.press("k", kb.ModifierCtrl)
	s.until(`document.activeElement.value === "/en/old/"`)
	s.press("/en/new/\r")
	s.wantField("body.en", "[words](/en/new/)")
}
