package move_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/render"
)

const methodFile = "content/about/method.md"

func (s *site) wantEdits(want int) *site {
	s.t.Helper()
	if edits := s.plan.Batch.Edits; len(edits) != want {
		s.t.Errorf("the move made %d edits, want %d: %v", len(edits), want, edits)
	}
	return s
}

func (s *site) undo() *site {
	s.t.Helper()
	id, err := s.store.LatestMove(s.t.Context())
	must(s.t, err)
	must(s.t, s.store.UndoImport(s.t.Context(), model.CommandLine(), id))
	return s
}

func TestTheSameSiteAgainChangesNothingHoweverItWasSaved(t *testing.T) {
	for _, form := range forms {
		old, windows := fixture(t, form), files{}
		for name, text := range old {
			if !strings.HasSuffix(name, ".png") && !strings.HasSuffix(name, ".pdf") {
				text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
			}
			windows[`Old site\`+strings.ReplaceAll(name, "/", `\`)] = text
		}
		s := newSite(t).move(old)
		toDos := s.toDos()
		s.move(old).wantEdits(0).move(windows).wantEdits(0)
		if again := strings.ReplaceAll(s.toDos(), "Old site/", ""); again != toDos {
			t.Errorf("%s: saved on Windows, the list is\n%s\nwant\n%s", form, again, toDos)
		}
	}
}

func TestEachSideKeepsItsOwnChanges(t *testing.T) {
	old := fixture(t, "hugo")
	s := newSite(t).move(old).edit("page.method", "title.en", "How we work").edit("post.routers", "slug.en", "own").edit("post.later")
	changed := old.with(methodFile, "firmware", "source")
	changed["content/posts/new.md"], changed["static/img/plain.png"] = entry("title: New\ndate: 2025-01-01", "Fresh."), picture("other")
	before := s.item("image.plain").StoredHash()
	s.move(changed).wantPages("page.about", "page.method", "post.routers", "post.hl-1", "post.new", "post.embargoed (hidden)")
	s.want("page.method", "title.en", "How we work", "body.en", "We read the source.").wantRedirects("/2024/03/routers/", "/en/blog/own/")
	wantText(t, s.item("page.about").Get("body.en"), "(/en/blog/own/#the-fault)")
	if s.item("image.plain").StoredHash() == before {
		t.Error("the picture was not replaced")
	}
	s.move(changed).wantEdits(0)
}

func TestATextChangedOnBothSidesStaysUntilItIsOverwritten(t *testing.T) {
	old := fixture(t, "hugo")
	changed := old.with(methodFile, "firmware", "source")
	s := newSite(t).move(old).edit("page.method", "body.en", "Ours.")
	for range 2 {
		s.move(changed).want("page.method", "body.en", "Ours.").wantToDos(methodFile + ": Body (English) has changed both here and on the old site")
	}
	s.request.Overwrite = true
	s.move(changed).want("page.method", "body.en", "We read the source.")
}

func TestAnEntryThatIsWithdrawnThereIsHiddenHereEvenIfEdited(t *testing.T) {
	old := fixture(t, "hugo")
	s := newSite(t).move(old).edit("page.method", "body.en", "Ours.")
	s.move(old.with(methodFile, "title:", "draft: true\ntitle:")).want("page.method", "hidden", "true", "body.en", "Ours.")
}

func TestAnEntryThatMovedOrWentThere(t *testing.T) {
	old := fixture(t, "hugo")
	s := newSite(t).move(old).move(old.with(methodFile, "title:", "slug: process\ntitle:"))
	s.wantRedirects("/about/method/", "/en/about/process/", "/about/process/", "/en/about/process/")
	without := maps.Clone(old)
	delete(without, methodFile)
	s.move(without).want("page.method", "title.en", "Our method").wantToDos("“Our method” is no longer in the old site")
}

func TestARenamedFileAndADeletedItemMakeNoDoubles(t *testing.T) {
	old := fixture(t, "hugo")
	s := newSite(t).move(old).edit("post.hl-1")
	old["content/about/method/index.md"] = old[methodFile]
	delete(old, methodFile)
	s.move(old, "advisories=advisory").wantPages("page.about", "page.method", "post.routers", "post.embargoed (hidden)", "post.later (hidden)")
}

func TestAnotherChoiceReplacesWhatWasNotEditedAndIsRemembered(t *testing.T) {
	old := fixture(t, "hugo")
	s := newSite(t).move(old).edit("post.later", "body.en", "Ours.").move(old, "advisories=advisory", "posts=skip")
	s.wantPages("page.about", "page.method", "advisory.hl-1", "post.later (hidden)").wantToDos("“Secret plans” was edited here", "The section posts was skipped")
	s.move(old).wantEdits(0).move(old, "posts=", "advisories=")
	s.wantPages("page.about", "page.method", "post.hl-1", "post.routers", "post.embargoed (hidden)", "post.later (hidden)")
}

func TestWhatWasHiddenHereDoesNotComeBackAsAnotherItem(t *testing.T) {
	old := files{"pl/a.md": entry("title: Ą\ndate: 2024-01-01", "Tekst."), "en/a.md": entry("title: A\ndate: 2024-01-01\ndraft: true", "Text.")}
	s := newSite(t).move(old).edit("post.a", "hidden", "true")
	old = old.with("en/a.md", "draft: true", "")
	s.move(old).wantPages("post.a (hidden)").want("post.a", "body.en", "Text.")
	s.move(old, "pages=advisory").wantPages("post.a (hidden)", "advisory.a (hidden)")
}

func TestWithdrawingMovedContentBlocksNoPublish(t *testing.T) {
	s := newSite(t).move(fixture(t, "wordpress")).edit("person.ada-example", "hidden", "true").edit("post.routers", "hidden", "true")
	if problems := s.render().Problems(&render.Outlines{}).Blocking(); len(problems) > 0 {
		t.Error(problems)
	}
	s.wantRedirects("/tag/iot/", "", "/tag/iot", "", "/author/ada/", "", "/feed/", "")
	s.edit("post.routers", "hidden", "").wantRedirects("/tag/iot/", "/en/tags/iot/")
}

func TestPostsThatBecomePagesGetTheirFrontAsAParent(t *testing.T) {
	old := hugoSite("", files{"content/blog/_index.md": entry("title: Notes", "Ours."), "content/blog/a.md": entry("title: A\ndate: 2024-01-01", "Text.")})
	newSite(t).move(old).move(old, "blog=page").wantRedirects("/blog/", "/en/blog/", "/blog/a/", "/en/blog/a/")
}

func TestAMoveCanBeUndoneAndMadeAgain(t *testing.T) {
	old := fixture(t, "hugo")
	changed := old.with(methodFile, "firmware", "source")
	s := newSite(t).move(old).move(changed).undo().want("page.method", "body.en", "We read the firmware.")
	s.move(changed).wantEdits(1).undo().undo().wantPages()
	if left := s.toDos(); left != "" {
		t.Errorf("still to do: %s", left)
	}
	s.move(old).wantRedirects("/about/", "/en/about/", "/posts/", "/en/blog/").want("page.home", "title.en", "We test routers")
}

func TestTwoOldSitesDoNotMix(t *testing.T) {
	old := fixture(t, "wordpress")
	other := old.with("export.xml", "old.example", "other.example", "Heron Labs", "Egret Labs", "We test routers.", "We test modems.")
	s := newSite(t).move(old).move(other).want("page.about", "body.en", "We test routers.").want("page.about-2", "body.en", "We test modems.")
	s.wantRedirects("/about/", "/en/about/").move(old).wantEdits(0)
}

func TestWhatIsTickedOffStaysSoWhenLinesMove(t *testing.T) {
	old := fixture(t, "hugo")
	s := newSite(t).move(old)
	toDos, err := s.store.ToDosOf(t.Context(), s.item("page.about").ID)
	must(t, err)
	must(t, s.store.MarkToDos(t.Context(), []string{toDos[0].Key()}, true))
	s.move(old.with("content/about/_index.md", "We wrote", "First.\n\nWe wrote"))
	again, err := s.store.ToDosOf(t.Context(), s.item("page.about").ID)
	must(t, err)
	if !again[0].Done || again[0].Line != toDos[0].Line+2 || again[1].Done {
		t.Errorf("the list is %+v", again)
	}
}

func TestAMovedSiteSurvivesTheContentFile(t *testing.T) {
	s := newSite(t).move(fixture(t, "hugo"))
	var file strings.Builder
	must(t, transfer.ExportContent(&file, s.drafts(), func(hash string) ([]byte, error) { return s.store.File(t.Context(), hash) }))
	newSite(t).load(file.String()).wantRedirects("/team.html", "/en/about/", "/pl/2024/03/routery/", "/pl/blog/routery/", "/img/unused.png", "/assets/unused-")
}
