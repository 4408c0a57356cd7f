package stafftest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/testenv"
)

// selectWords marks a passage, as dragging over it would.
func (s *staff) selectWords(within, words string) {
	s.t.Helper()
	s.until(`[...document.querySelectorAll(%s)].some((holder) => {
		const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
		while (texts.nextNode() && !texts.currentNode.data.includes(%[2]s));
		const at = texts.currentNode.data?.indexOf(%[2]s) ?? -1;
		if (at >= 0) getSelection().setBaseAndExtent(texts.currentNode, at, texts.currentNode, at + %[2]s.length);
		return at >= 0;
	})`, within, words)
}

func TestFromARequestThroughACommentAFixAndAnApprovalToThePublish(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const writer = "ewa@example.com"
	s := adminOfDemo(t)
	s.addUser(writer, "Ewa", model.Editor)
	s.open("/users")
	s.click("Require a second person")
	s.follow("Save the rule")
	s.see("Every change now needs")

	s.becomes(writer)
	s.change("about", "body.en", "We have tested **nine hundred** systems.\n\nNone was safe.")
	s.seeIn(".topbar", "1 to approve")
	s.follow("Ask for review")
	s.choose("reviewer", "1")
	s.fill("request-note", "Check the figure")
	s.doubleClick("Ask for review")
	s.see("Your colleague will find it")

	s.becomes(email)
	s.open("/")
	s.inspect()
	s.followIn("#reviews", "About")
	s.see("ewa@example.com asks you to review this. Check the figure")
	s.selectWords(`[data-slot="body.en"] ins`, "None")
	s.click("Comment on this")
	s.write("Too bold")
	s.reload()
	s.wantField("passage", "None")
	s.follow("Add the comment")
	s.seeIn(`[data-slot="body.en"] .comment`, "None", "Too bold")
	s.until(`!document.querySelector("#comment").value`)
	s.inspect()
	s.follow("Ask for changes")

	s.becomes(writer)
	s.edit("about")
	s.until(`document.querySelector(".ProseMirror [data-problem]")?.dataset.problem.includes("Too bold")`)
	s.inspect()
	s.fill("body.en", "We have tested ninety systems.\n\nMost had flaws.")
	s.follow("Resolve")
	s.wantDraft("about", "body.en", "We have tested ninety systems.\n\nMost had flaws.")
	s.focus("body.en")
	s.selectWords(".ProseMirror", "ninety")
	s.click("Add a comment")
	s.wantField("passage", "ninety")
	s.fill("comment", "Counted again")
	s.follow("Add the comment")
	s.seeIn(".writing .comment", "Counted again")
	s.follow("Ask for review")
	s.follow("Ask for review")

	s.becomes(email)
	s.open("/approvals")
	s.inspect()
	s.follow("Review and comments")
	s.follow("Approve")
	s.wantNotPublic("/en/about/", "ninety")
	s.publish()
	s.wantPublic("/en/about/", "ninety systems")
	s.wantNotPublic("/en/about/", "Counted again")
}

func TestAClientCommentsOnASharedDraftAndStaffMakeAToken(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	s := adminOfDemo(t)
	s.change("about", "body.en", "The bank thanked us.")
	s.follow("Share a draft")
	s.fill("recipient", "The bank")
	s.follow("Create the link")
	link := s.read(`document.querySelector("#link").value`)
	s.inspect()
	s.open("/account")
	s.fill("token-name", "Helper")
	s.doubleClick("Make the token")
	s.inspect()
	s.follow("I have kept it")
	s.see("Never used")
	s.open("/account")
	s.inspect()
	s.signOut()

	s.do(chromedp.Navigate(link))
	s.see("This is an unpublished draft", "The bank thanked us.")
	s.clickIn("aside", "Leave a comment")
	s.until(`document.querySelector(":target form") !== null`)
	s.fill("name", "Ola Testowa")
	s.fill("comment", strings.Repeat("unbroken", 20))
	s.follow("Send the comment")
	s.see("The authors have your comment")
	s.inspect()
	s.followIn("header", "Polski")
	s.see("To nieopublikowany szkic", "Ola Testowa")
	s.followIn("header", "Kontakt")
	s.until(`location.origin === %s && document.referrer === ""`, s.publicURL)
}
