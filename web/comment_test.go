package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func TestACommentHangsOnItsPassageAndIsNeverPublished(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("about", "body.en", "We **never** sleep.")
	const remark = `Really? <script>alert(1)</script>`
	form := publisher.reviewOf("about").button("Add the comment").Set(admin.PassageField, "We never  sleep").Set(admin.CommentField, remark)
	publisher.submit(form)
	got := publisher.submit(form).wantText(remark)
	got.want(strings.Count(got.body, "Really?") == 1 && !strings.Contains(got.body, "<script>alert"), "the comment once, as text")
	_, beside, _ := strings.Cut(editor.edit("about").body, "-body.en\" data-notes")
	beside, _, _ = strings.Cut(beside, "-body.pl")
	if !strings.Contains(beside, "Really?") {
		t.Error("the comment is not under its field")
	}
	publisher.open("/review").wantText("1 open comment")
	publisher.publishReady()
	app.get("/llms-full.txt").wantText("never").wantNoText("Really?")
	editor.open("/transfer/content").wantNoText("Really?")
	app.signIn(model.Admin).open("/audit").wantText("Commented").wantNoText("Really?")

	editor.save("about", "body.en", "We sleep.")
	stale := editor.edit("about").wantText("no longer in the text").button("Resolve")
	publisher.submit(publisher.reviewOf("about").button("Send the reply").Set(admin.CommentField, "And the Polish"))
	editor.submit(stale).wantText("has a new reply")
	editor.submit(editor.edit("about").wantText("And the Polish").button("Resolve"))
	editor.edit("about").wantNoText("Really?")
	editor.open("/").wantNoText("Open comments")
	publisher.submit(publisher.reviewOf("about").wantText("Resolved by editor@example.com").button("Reopen"))
	editor.open("/").wantText("1 open comment")
}

func TestARefusedCommentKeepsItsText(t *testing.T) {
	t.Parallel()
	editor := newDemo(t).signIn(model.Editor)
	long := strings.Repeat("word ", 500) + "end"
	editor.act("about", "comments", admin.CommentField, long).wantRefusal(http.StatusUnprocessableEntity, "Shorten it").wantText(long)
	editor.post("/items/page-none/comments", admin.CommentField, "x").wantStatus(http.StatusNotFound)
}
