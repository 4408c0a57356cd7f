package stafftest

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/publish/testenv"
)

func TestTheVisualEditor(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	visualJourney(t, "an article with every element, by mouse", articleByMouse)
	visualJourney(t, "an article with every element, by keyboard", articleByKeyboard)
	visualJourney(t, "only what is touched is rewritten", onlyWhatIsTouched)
	visualJourney(t, "what cannot be shown is edited as source", editedAsSource)
	visualJourney(t, "the switch to Markdown is remembered", switchIsRemembered)
	visualJourney(t, "a problem shows at its place", problemAtItsPlace)
	visualJourney(t, "two people in one body", twoPeopleInOneBody)
	visualJourney(t, "translating side by side", translatingSideBySide)
	visualJourney(t, "a long text", longText)
}

const everyElement = "## Scope {#scope}\n\n" +
	"A **bold** and *italic* and ~~struck~~ word with `code`, a [page](/en/about/) and [mail](mailto:a@example.com).[^1]\n\n" +
	"[^1]: The note.\n\n" +
	"### Steps\n\n" +
	"- one\n- two\n\n" +
	"1. first\n\n" +
	"- [x] reported\n- [ ] fixed\n\n" +
	"> Quoted\n\n" +
	"> [!WARNING]\n> Careful\n\n" +
	"```http\nGET /\n```\n\n" +
	"| Size | Days |\n|---|--:|\n| Small | 5 |\n| Large | 9 |\n\n" +
	"---\n\n" +
	"![](/images/login \"Before\")\n\n" +
	"[notes.txt](/files/notes.txt)\n\n" +
	"::articles{count=\"5\" kind=\"advisory\"}\n\n" +
	":::details{title=\"Method\"}\nFolded\n:::\n\n" +
	"The end."

func (s *staff) startArticle() {
	s.t.Helper()
	s.open("/images")
	s.leaving(func() { s.give("drop", ".dropzone", "login.png", picture(s.t, 200)) })
	s.fill("alt.en", "The sign-in form")
	s.save()
	s.open("/images")
	s.leaving(func() { s.give("drop", ".dropzone", "notes.txt", []byte("Notes")) })
	s.open("/posts")
	s.fill("title", "Everything")
	s.follow("Add post")
	s.until(`document.querySelector(".ProseMirror")`)
}

// withLabel replaces the random label that the editor gives a footnote.
func withLabel(body, label string) string {
	return strings.ReplaceAll(body, cmp.Or(regexp.MustCompile(`\[\^[a-z]{5}\]`).FindString(body), label), label)
}

func (s *staff) publishArticle() {
	s.t.Helper()
	s.save()
	if got := withLabel(s.item("everything").Get("body.en"), "[^1]"); got != everyElement {
		s.t.Errorf("the body is\n%s\nwant\n%s", got, everyElement)
	}
	s.inspect()
	s.follow("Review only this")
	s.publishReviewed()
	for _, part := range []string{`<h2 id="scope">`, "<del>struck</del>", "callout-warning", `<td align="right">9`, "Before</figcaption>", "<summary>Method"} {
		s.wantPublic("/en/blog/everything/", part)
	}
}

// pointAt clicks on the last element that matches, at its end.
func (s *staff) pointAt(selector string) {
	s.t.Helper()
	point := await[[2]float64](s, js(`(() => {
		const target = [...document.querySelectorAll(%s)].findLast((each) => each.checkVisibility());
		target.scrollIntoView({ block: "center" });
		const box = target.getBoundingClientRect();
		return [box.right - 2, box.y + box.height / 2];
	})()`, selector))
	s.do(chromedp.MouseClickXY(point[0], point[1]))
	s.settle()
}

// settle waits for the editor to hear of a selection that the browser has moved by itself.
func (s *staff) settle() {
	s.t.Helper()
	await[bool](s, `new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 0, true)))`)
}

// move presses keys that move the cursor.
func (s *staff) move(keys string, modifiers ...kb.Modifier) {
	s.t.Helper()
	for _, key := range keys {
		s.press(string(key), modifiers...)
		s.settle()
	}
}

// pick sets one of the editor's own selects, whose list is the browser's.
func (s *staff) pick(selector, value string) {
	s.t.Helper()
	s.read(js(`Object.assign([...document.querySelectorAll(%s)].find((each) => each.checkVisibility()), { value: %s })
		.dispatchEvent(new Event("input", { bubbles: true }))`, selector, value))
}

func articleByMouse(s *staff) {
	tool := func(label string) { s.t.Helper(); s.clickIn(".tools", label) }
	atTheEnd := func() { s.t.Helper(); s.pointAt(".ProseMirror > p") }
	block := func(label, text string) { s.t.Helper(); atTheEnd(); tool(label); s.press(text) }
	s.startArticle()
	block("Heading", "Scope")
	tool("Name for links")
	s.press("scope")
	atTheEnd()
	for _, word := range [][3]string{{"A ", "Bold", "bold"}, {" and ", "Italic", "italic"}, {" and ", "Struck", "struck"}, {" word with ", "Code in", "code"}} {
		s.press(word[0])
		tool(word[1])
		s.press(word[2])
		tool(word[1])
	}
	for _, link := range [][3]string{{", a page", "about us", "About us"}, {" and mail", "a@example.com", "This address"}} {
		s.press(link[0])
		s.move(strings.Repeat(kb.ArrowLeft, 4), kb.ModifierShift)
		tool("Link")
		s.write(link[1])
		s.clickIn("#finder", link[2])
	}
	s.press(".")
	tool("Footnote")
	s.press("The note.")
	block("Subheading", "Steps")
	block("Bulleted list", "one\rtwo")
	block("Numbered list", "first")
	block("Task list", "reported\rfixed")
	s.pointAt(".task:first-child input")
	block("Quote", "Quoted")
	block("Callout", "Careful")
	s.pick("[data-attribute=kind]", "warning")
	block("Code block", "GET /")
	tool("Language of the code")
	s.press("http")

	block("Table", "")
	tool("Delete the column")
	tool("Delete the row")
	for i, text := range []string{"Size", "Days", "Small", "5"} {
		s.pointAt(fmt.Sprintf(".ProseMirror tr:nth-child(%d) td:nth-child(%d) p", i/2+1, i%2+1))
		s.press(text)
	}
	tool("Add a row below")
	s.press("9")
	tool("Align the column right")
	s.inspect()
	s.pointAt(".ProseMirror tr:last-child td:first-child p")
	s.press("Large")

	block("Dividing line", "")
	block("Image", "")
	s.clickIn("#finder", "login")
	s.until(`document.querySelector(".picture img").naturalWidth === 200`)
	s.pointAt(".picture img")
	tool("Caption")
	s.press("Before")
	block("File", "")
	s.clickIn("#finder", "TXT")
	block("Block", "")
	s.clickIn("#blocks", "Latest articles")
	s.pick("[data-argument=kind]", "advisory")
	s.pointAt("[data-argument=count]")
	s.press("\b5")
	block("Block", "")
	s.clickIn("#blocks", "Folded text")
	s.press("Folded")
	s.pointAt("[data-argument=title]")
	s.press("\b\b\b\bMethod")
	atTheEnd()
	s.press("The end.")
	s.publishArticle()
}

func articleByKeyboard(s *staff) {
	s.startArticle()
	for s.read(`document.activeElement.isContentEditable`) != "true" {
		s.press(kb.Tab)
	}
	s.until(`document.activeElement.lang === "en" && document.activeElement.spellcheck`)
	s.press("## Scope" + kb.Escape + "\tscope\r\r")
	s.press("A **bold** and *italic* and ~~struck~~ word with `code`, a page")
	s.move(strings.Repeat(kb.ArrowLeft, 4), kb.ModifierShift)
	s.press("k", kb.ModifierCtrl)
	s.press("/en/about/\r")
	s.until(`document.querySelector(".ProseMirror a")`)
	s.press(" and [mail](mailto:a@example.com).[^]The note.\r\r")
	s.press("### Steps\r- one\rtwo\r\r1. first\r\r[x] reported\rfixed\r\r> Quoted\r\r/")
	s.seeIn(".slash-menu", "Heading", "Key numbers")
	s.inspect()
	s.press("call\rCareful" + kb.Escape + "W" + kb.Escape + "\r\r```http\rGET /\r\r\r")
	s.press("/table\r/delete the col\r/delete the row\r")
	s.press("Size\tDays\tSmall\t5\tLarge\t9" + kb.Escape + strings.Repeat("\t", 8) + "\r\r---\r")
	s.press("/image\rlogin\r")
	s.until(`document.querySelector(".picture")`)
	s.move(kb.ArrowLeft + kb.ArrowLeft)
	s.press(kb.Escape + "Before\r\r/file\rnotes\r")
	s.until(`document.querySelector(".ProseMirror a[data-href$=txt]")`)
	s.press("\r/latest\r")
	s.move(kb.ArrowUp)
	s.press("\rSec\t\t\t5\r/folded\rFolded" + kb.Escape)
	s.press("a", kb.ModifierCtrl)
	s.press("Method\r\r\rThe end.")
	s.publishArticle()
}

const ownSpelling = "Title\n-----\n\n*   __one__ &copy; [two][ref]\n*   three\n\n| a   | b   |\n|:----|----:|\n| c   | d   |\n\n[ref]: /en/about/"

func onlyWhatIsTouched(s *staff) {
	s.colleagueSaves("about", "body.en", ownSpelling)
	s.edit("about")
	s.focus("body.en")
	s.save()
	s.wantSaves("about", 2)

	s.pointAt(".ProseMirror li p")
	s.press("!\rfour")
	s.pointAt(".ProseMirror td p")
	s.press("e")
	s.wantBody(strings.NewReplacer("three\n", "three!\n*   four\n", "| d ", "| de ").Replace(ownSpelling))
	for s.read(valueOf("body.en")) != ownSpelling && s.tab.Err() == nil {
		s.press("z", kb.ModifierCtrl)
	}
}

func editedAsSource(s *staff) {
	s.colleagueSaves("about", "body.en", "See [this][ref].\n\n| a |\n|---|\n| b | lost |\n\n[ref]: /en/about/")
	s.edit("about")
	s.seeIn(".as-source", "| b | lost |", "[ref]: /en/about/")
	s.inspect()
	s.pointAt(".as-source")
	s.move(kb.End, kb.ModifierCtrl)
	s.move(kb.ArrowLeft)
	s.press("#team")
	s.pointAt(".ProseMirror > p:first-child")
	s.until(`document.querySelector(".ProseMirror a").dataset.href === "/en/about/#team"`)

	s.clickIn(".tools", "Edit this part as Markdown")
	s.press(" **Now**")
	s.press(kb.Enter, kb.ModifierCtrl)
	s.seeIn(".ProseMirror strong", "Now")
	s.press("Next")
	s.wantBody("See [this][ref]. **Now**\n\nNext\n\n| a |\n|---|\n| b | lost |\n\n[ref]: /en/about/#team")
}

func switchIsRemembered(s *staff) {
	s.edit("about")
	s.fill("body.en", "Typed *here*")
	s.clickIn(".modes", "Markdown")
	s.wantField("body.en", `Typed \*here\*`)
	s.inspect()
	s.fill("body.en", "Typed *there*")
	s.save()

	s.signOut()
	s.signIn()
	s.edit("about")
	s.until(field("body.en") + `.checkVisibility({ visibilityProperty: true })`)
	s.clickIn(".modes", "Visual")
	s.seeIn(".ProseMirror em", "there")
}

func problemAtItsPlace(s *staff) {
	s.colleagueSaves("about", "body.pl", "Dobrze.\n\nZły [link](/pl/nigdzie/).\n\n::articles{count=0}")
	s.edit("about")
	s.seeIn(".views", "Polish to fix")
	s.clickIn("[data-region=summary] li:last-child", "Body")
	s.until(`String(getSelection()) === "link"`)
	s.until(`document.querySelector("p[data-problem]:has(.at-fault)").dataset.problem.includes("/pl/nigdzie/")`)
	s.until(`document.querySelector(".block-card[data-problem]").dataset.problem.includes("from 1 to 50")`)
	s.inspect()

	s.clickIn(".tools", "Change the link")
	s.press("/pl/o-nas/\r")
	s.until(`document.querySelector("[lang=pl] a").dataset.href === "/pl/o-nas/"`)
	s.clickIn(".block-card", "Remove the block")
	s.save()
	s.until(`!document.querySelector("[data-problem]")`)
	s.seeNo("to fix")
}

func twoPeopleInOneBody(s *staff) {
	s.colleagueSaves("about", "body.en", "One.\n\nTwo.")
	s.edit("about")
	s.colleagueSaves("about", "body.en", "One, theirs.\n\nTwo.")
	s.pointAt(".ProseMirror > p")
	for _, typed := range []string{" Mine.", " And more."} {
		s.press(typed)
		s.save()
	}
	s.wantDraft("about", "body.en", "One, theirs.\n\nTwo. Mine. And more.")
	s.follow("Load the latest")
	s.seeIn(".ProseMirror", "theirs", "And more")
}

func translatingSideBySide(s *staff) {
	const scrollers = `[...document.querySelectorAll(".visual")]`
	s.colleagueSaves("about", "body.en", strings.Repeat("Short.\n\n", 40)+"## Middle\n\n"+strings.Repeat("Short.\n\n", 40)+"Last.")
	s.colleagueSaves("about", "body.pl", strings.Repeat(strings.Repeat("Długo. ", 30)+"\n\n", 40)+"## Środek\n\n"+strings.Repeat("Krótko.\n\n", 40)+"Koniec.")
	s.edit("about")
	s.pointAt(".ProseMirror > p")
	s.press(" Changed.")
	s.save()
	s.click("Side by side")
	s.until(`document.activeElement.lang === "en" && document.activeElement.parentElement.scrollTop > 1000`)
	s.until(`[...document.querySelectorAll(".changed")].map((each) => each.innerText).join() === "Last. Changed."`)
	s.until(`(document.querySelector("[lang=en] h2").scrollIntoView({ block: "center" }),
		((tops) => Math.abs(tops[0] - tops[1]) < 100)(` + scrollers + `.map((pane) => pane.querySelector("h2").getBoundingClientRect().top)))`)
	s.inspect()

	s.follow("Still correct")
	s.until(scrollers + `.filter((pane) => pane.checkVisibility()).length === 2 && !document.querySelector(".changed")`)
}

// While someone types in a long text, its far blocks are left out of the page.
func longText(s *staff) {
	const blocks = `[...document.querySelector(".ProseMirror").children]`
	const cursorTop = `Math.round(getSelection().focusNode.parentElement.getBoundingClientRect().top)`
	s.colleagueSaves("about", "body.en", strings.Repeat("Text.\n\n", 600)+"End.")
	s.edit("about")
	typeInTheMiddle := func() {
		s.pointAt(".ProseMirror > :nth-child(300)")
		top := s.read(cursorTop)
		s.press("x")
		s.until(blocks+`.some((block) => !block.checkVisibility()) && Math.abs(`+cursorTop+` - %s) < 2`, top)
	}
	typeInTheMiddle()
	s.read(`scrollTo(0, 0)`)
	s.until(blocks + `.every((block) => block.checkVisibility())`)
	typeInTheMiddle()
	s.move(kb.End, kb.ModifierCtrl)
	s.press("!")
	s.wantBody(strings.Repeat("Text.\n\n", 299) + "Text.xx\n\n" + strings.Repeat("Text.\n\n", 300) + "End.!")
}
