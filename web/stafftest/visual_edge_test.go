package stafftest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/publish/testenv"
)

func TestTheVisualEditorAtTheEdgesOfBlocks(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	visualJourney(t, "keys", keysAtEdges)
	visualJourney(t, "copy and paste", copyAndPaste)
	visualJourney(t, "pasting into another kind of block", pasteIntoBlocks)
}

// selectingIn opens Markdown in the visual editor, and selects what stands between « and ».
func (s *staff) selectingIn(marked string) {
	s.t.Helper()
	s.clickIn(".modes", "Markdown")
	s.fill("body.en", marked)
	s.clickIn(".modes", "Visual")
	s.until(`document.querySelector(".ProseMirror")`)
	s.focus("body.en")
	place := func(mark string) string {
		return js(`((mark) => {
			const walker = document.createTreeWalker(document.activeElement, NodeFilter.SHOW_TEXT);
			while (!walker.nextNode().data.includes(mark));
			return [walker.currentNode, walker.currentNode.data.indexOf(mark)];
		})(%s)`, mark)
	}
	s.read(`(([from, start], [to, end]) => {
		to.deleteData(end, 1);
		from.deleteData(start, 1);
		getSelection().setBaseAndExtent(from, start, to, end - Number(from === to));
	})(` + place("«") + `, ` + place("»") + `)`)
	s.settle()
}

const (
	smallTable = "| A | B |\n|---|---|\n| a | b |"
	someCode   = "```\none\ntwo\n```"
)

func keysAtEdges(s *staff) {
	s.edit("about")
	for _, step := range []struct{ before, keys, after string }{
		{smallTable + "\n\n«»after", "\bX", "| A | B |\n|---|---|\n| a | bX |\n\nafter"},
		{"before«»\n\n" + someCode, kb.Delete + "X", "before\n\n```\nXone\ntwo\n```"},
		{"Text[^a]\n\n[^a]: «»note", "\b", "Text[^a]\n\n[^a]: note"},
		{"Text[^a].\n\n[^a]: n«»", "\b\b", "Text."},
		{"before«»\n\n:::steps\n### One\nfirst\n:::", kb.Delete, "before\n\n:::steps\n### One\nfirst\n:::"},
		{"before\n\n:::steps\n### «»One\nfirst\n:::", "\b", "before\n\n:::steps\n### One\nfirst\n:::"},
		{"bef«ore\n\n```\non»e\ntwo\n```", "X", "befX\n\n```\ne\ntwo\n```"},
		{"- a\n- b\n\n«»c", "\b", "- a\n- bc"},
		{"- a«»\n\nc", "\r\r\bb", "- ab\n\nc"},
		{"a«»\n\n- b\n  - c\n- d", kb.Delete + "X", "aXb\n\n- - c\n- d"},
		{"![](/images/a \"Caption\")\n\n«»b", "\b", "![](/images/a \"Caption\")\n\nb"},
		{"a\n\n| A«» |\n|---|", "\b\b", "a"},
		{"one\n\n«»two", "\b", "onetwo"},
		{"`nmap«»`", kb.ArrowRight + " now", "`nmap` now"},
	} {
		s.selectingIn(step.before)
		s.press(step.keys)
		s.wantBody(step.after)
	}
}

func (s *staff) copySelection() (text, html string) {
	s.t.Helper()
	s.read(`window.copied = new DataTransfer(),
		document.activeElement.dispatchEvent(new ClipboardEvent("copy", { clipboardData: copied, bubbles: true, cancelable: true }))`)
	return s.read(`copied.getData("text/plain")`), s.read(`copied.getData("text/html")`)
}

func pasteIntoBlocks(s *staff) {
	s.edit("about")
	for _, step := range []struct{ from, into, after string }{
		{"«one\n\ntwo»", "| A | B |\n|---|---|\n| a«» | b |", "| A | B |\n|---|---|\n| aone two | b |"},
		{"«\\*.log\n\n\\_x\\_»", "```\nrm «»\n```", "```\nrm *.log\n\n_x_\n```"},
		{"```\n«one\ntwo»\n```", "Text«»", "Text\n\n" + someCode},
	} {
		s.selectingIn(step.from)
		text, html := s.copySelection()
		s.selectingIn(step.into)
		s.paste(text, html)
		s.wantBody(step.after)
	}
	for _, step := range []struct{ text, html, into, after string }{
		{"big ", "", "**ab «»cd**", "**ab big cd**"},
		{"big ", "<b>big </b>", "ab «»cd", "ab **big** cd"},
		{"https://example.com/", "", "«words»", "[words](https://example.com/)"},
		{"1\t2", "<table><tr><td>1</td><td>2</td></tr></table>", "| A | B |\n|---|---|\n| a«» | b |", "| A | B |\n|---|---|\n| 1 | 2 |"},
	} {
		s.selectingIn(step.into)
		s.paste(step.text, step.html)
		s.wantField("body.en", step.after)
	}
}

func copyAndPaste(s *staff) {
	const rich = "A [link](/en/about/ \"Us\").[^1]\n\n- [x] done\n\n::articles{count=\"2\"}\n\n[^1]: Note."
	s.colleagueSaves("about", "body.en", rich)
	s.colleagueSaves("about", "body.pl", "Już.[^1]\n\n[^1]: Przypis.")
	s.edit("about")
	s.focus("body.en")
	s.press("a", kb.ModifierCtrl)
	text, html := s.copySelection()
	s.focus("body.pl")
	s.pointAt(".ProseMirror > p")
	s.paste(text, html)
	if got := withLabel(s.read(valueOf("body.pl")), "[^2]"); got != "Już.[^1]\n\n[^1]: Przypis.\n\n"+strings.ReplaceAll(rich, "[^1]", "[^2]") {
		s.t.Errorf("the Polish body is\n%s", got)
	}

	// Typing goes on while the server converts.
	s.fill("body.en", "Old")
	s.press("a", kb.ModifierCtrl)
	s.read(`window.converted = Promise.withResolvers(), window.fetch = ((real) => async (...call) => (await converted.promise, real(...call)))(fetch)`)
	s.paste("New", "<p><b>New</b></p>")
	s.press(" and more")
	s.read(`converted.resolve()`)
	s.until(valueOf("body.en") + `.includes("New")`)
	s.wantBody("**New** and more")

	for pasted, want := range map[string]string{
		"at __init__ (a*b*c) <slot>": `at \_\_init\_\_ (a\*b\*c) <slot>`,
		"hosts:\n- a\n- b":           "hosts:\n\n\\- a\n\n\\- b",
		"## Title\n\n- a\n- b":       "## Title\n\n- a\n- b",
	} {
		s.fill("body.en", "x")
		s.press(kb.Backspace)
		s.paste(pasted, "")
		s.wantField("body.en", want)
	}
}
