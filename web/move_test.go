package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

// oldSite is a WordPress export with one post.
func oldSite(slug, text string) string {
	return fmt.Sprintf(`<rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
		<link>https://%[1]s.example</link><item><title>Old post</title><link>https://%[1]s.example/2024/%[1]s/</link>
		<wp:post_id>1</wp:post_id><wp:post_name>%[1]s</wp:post_name><wp:post_type>post</wp:post_type><wp:status>publish</wp:status>
		<wp:post_date>2024-03-05 10:00:00</wp:post_date><content:encoded><![CDATA[%[2]s]]></content:encoded></item></channel></rss>`, slug, text)
}

// planned waits as the page's script does.
func (b *browser) planned(preview answer) answer {
	b.Helper()
	for address := preview.find(`href="(/move/uploads/\w+)"`) + "/preview"; strings.Contains(preview.body, "data-refresh"); {
		preview = b.open(address)
	}
	return preview
}

func (b *browser) previewMove(export string) answer {
	b.Helper()
	return b.planned(b.submit(b.follow(b.upload("/move", "old.xml", export)).button("Show what would change")))
}

func TestMovingInChangesNothingBeforeItIsApplied(t *testing.T) {
	app, colleague, editor := twoPeople(t)
	written := app.watch()
	choose := editor.follow(editor.upload("/move", "old.xml", oldSite("flaw", `<a href="/gone/">Dead</a> &lt;script&gt;`))).button("Show what would change")
	first := editor.planned(editor.submit(choose)).wantText("New: Posts (1)").wantText("The link /gone/")
	second := editor.planned(editor.submit(choose.Set(`as "posts"`, "advisory"))).wantText("New: Advisories (1)")
	colleague.open(choose.Action).wantText("has expired")
	editor.submit(first.button("Import into")).wantRefusal(http.StatusUnprocessableEntity, "The choices have changed")
	editor.open("/move").wantText("old.xml has been uploaded")
	if written() {
		t.Error("a preview wrote to the database")
	}

	colleague.save("about", "body.en", "Typing elsewhere does not matter.")
	list := editor.submit(second.button("Import into")).wantText("Imported into the drafts").wantText("Dead links (1)")
	app.wantDraft("flaw", "body.en", "Dead &lt;script&gt;")
	editor.edit("flaw").wantText("The link /gone/ leads to nothing").wantText("Left to do here since moving in: 1")
	editor.open("/").wantText("To do after moving in")
	editor.submit(list.button("Tick off")).wantText("Ticked off: 1").wantNoText("The link /gone/")
	editor.edit("flaw").wantNoText("The link /gone/")
	editor.submit(editor.open("/move?show=done").button("Not done")).wantText("Back on the list: 1")
	editor.submit(editor.open(list.find(`href="(/transfer/undo/\d+)"`)).button("Undo the import"))
	editor.open("/move").wantNoText("Left to do")
}

func TestTwoPeopleMovingOneSiteMakeNoDoubles(t *testing.T) {
	app, colleague, editor := twoPeople(t)
	mine, theirs := editor.previewMove(oldSite("post", "Mine.")), colleague.previewMove(oldSite("post", "Theirs."))
	colleague.submit(theirs.button("Import into"))
	again := editor.submit(mine.button("Import into")).wantRefusal(http.StatusUnprocessableEntity, "changed since you looked")
	editor.submit(editor.planned(again).wantText("Changes: Old post").button("Import into"))
	if posts := app.state().Drafts.Items(model.KindPost); len(posts) != 1 || posts[0].Get("body.en") != "Mine." {
		t.Errorf("the posts are %v", posts)
	}
}

func TestWhatIsNoOldSiteIsRefusedWithTheFix(t *testing.T) {
	_, _, editor := twoPeople(t)
	for name, want := range map[string]string{"site.json": "This is not an old site", "feed.xml": "choose Tools, Export"} {
		editor.follow(editor.upload("/move", name, "{}")).wantRefusal(http.StatusUnprocessableEntity, want)
	}
	choose := editor.follow(editor.upload("/move", "old.xml", oldSite("post", "Text."))).button("Show what would change")
	editor.planned(editor.submit(choose.Set(`as "posts"`, "skip"))).wantText("Skip fewer sections").wantNoText("Import into")
}
