package web_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

func (b *browser) previewContent(file string) answer {
	b.Helper()
	return b.follow(b.upload("/transfer/content", "site.json", file))
}

func (b *browser) importContent(members string) {
	b.Helper()
	b.submit(b.previewContent(`{"format": 1, ` + members + `}`).button("Import into")).wantText("Imported into the drafts")
}

func (b *browser) undo(number int) answer {
	b.Helper()
	return b.submit(b.open(fmt.Sprint("/transfer/undo/", number)).button("Undo the import"))
}

func TestUndoingTwoImportsInEitherOrderLeavesTheOriginal(t *testing.T) {
	t.Parallel()
	for _, order := range [][2]int{{2, 3}, {3, 2}} {
		app := newDemo(t)
		staff := app.signIn(model.Editor)
		for _, text := range []string{"From A", "From B"} {
			staff.importContent(fmt.Sprintf(`"wording": {"formSend": {"en": %[1]q}}, "pages": [{"id": "new", "title": {"en": %[1]q}}]`, text))
		}
		first := staff.undo(order[0])
		if order[0] == 2 {
			first.wantText("Send (English) in “Site wording” has been changed since").wantText("“From B” has been edited since").wantText("apart from later changes")
			app.wantDraft("wording", "formSend.en", "From B")
		}
		staff.undo(order[1]).wantText("The import is undone").wantText("Nothing to publish")
	}
}

func TestUndoIsShownFirstAndCanBePutBack(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	preview := editor.open("/transfer/undo/1").wantText("items that are live into the bin")
	publisher.save("about", "title.en", "Edited meanwhile")
	again := editor.submit(preview.button("Undo the import")).wantRefusal(http.StatusUnprocessableEntity, "changed since you looked")
	app.wantDraft("consulting", "id", "consulting")

	form := again.button("Undo the import")
	back := editor.submit(form).wantText("The import is undone").find(`href="([^"]+)">Put it back`)
	editor.submit(form).wantText("done already")
	editor.open("/bin").wantText("Web application")
	editor.submit(editor.open(back).button("Put it back")).wantText("back in the drafts").wantText("Review 1 change").wantText("/transfer/undo/1")
}

func TestDownloadedFileLeavesNewerWorkAloneUnlessChosen(t *testing.T) {
	app, colleague, editor := twoPeople(t)
	file := strings.NewReplacer("5 000 PLN", "9 000 PLN", `"About us"`, `"From the file"`).Replace(editor.open("/transfer/content").body)
	colleague.save("web-pentest", "summary.en", "Newer")
	colleague.save("about", "title.en", "Newer title")
	colleague.save("company", "description.en", "Newer description")
	colleague.act("privacy", "delete")
	colleague.post("/pages", "title", "Added since")
	app.signIn(model.Admin).save("settings", "accentColor", "#000000")

	preview := editor.previewContent(file).wantText("publisher@example.com changed this after").wantText("deleted here after").
		wantText("“Settings” differs in the file, and is skipped")
	preview.want(strings.Count(preview.body, "Newer here") == 4, "four items marked")
	editor.submit(preview.button("Import into").Tick("overwrite", app.id("about"), true))
	app.wantDraft("company", "identifiers.shareCapital", "9 000 PLN")
	app.wantDraft("company", "description.en", "Newer description")
	app.wantDraft("web-pentest", "summary.en", "Newer")
	app.wantDraft("about", "title.en", "From the file")
	app.wantDraft("settings", "accentColor", "#000000")
	app.wantDraft("added-since", "title.en", "Added since")

	again := editor.previewContent(file).wantText("would change 0 items").button("Import into")
	editor.submit(again.Tick("overwrite", "page-", true))
	app.wantDraft("privacy", "id", "privacy")
	editor.open("/bin").wantText("The bin is empty")
}

func TestFileWithNoBookmarkIsKnownToBeOlderByTheHistory(t *testing.T) {
	app, colleague, editor := twoPeople(t)
	colleague.save("web-pentest", "summary.en", "Newer")
	file := strings.Replace(string(transfer.Demo()), "5 000 PLN", "9 000 PLN", 1)
	editor.submit(editor.previewContent(file).wantText("Newer here").button("Import into"))
	app.wantDraft("web-pentest", "summary.en", "Newer")
	app.wantDraft("company", "identifiers.shareCapital", "9 000 PLN")
}

func TestImportShowsAgainAfterAColleaguesEdit(t *testing.T) {
	app, colleague, editor := twoPeople(t)
	preview := editor.previewContent(`{"format": 1, "pages": [{"id": "about", "description": {"en": "Only this"}}]}`).
		wantText("so it empties them: Title (English), Title (Polish), Description (Polish), Body (English)")
	for range 5 {
		colleague.previewContent(`{"format": 1}`)
	}
	colleague.save("about", "body.en", "Unseen")
	editor.submit(preview.button("Import into")).wantRefusal(http.StatusUnprocessableEntity, "changed since you looked").wantText("Unseen")
	app.wantDraft("about", "body.en", "Unseen")
}

func TestImportPreviewShowsBothPicturesAndNamesNewPages(t *testing.T) {
	_, colleague, editor := twoPeople(t)
	image := func(width int) string {
		return fmt.Sprintf(`"images": [{"name": "team", "data": %q}]`, base64.StdEncoding.EncodeToString([]byte(picture(t, width))))
	}
	editor.importContent(image(10))
	preview := editor.previewContent(`{"format": 1, "pages": [{"id": "jobs", "title": {"en": "Careers"}}], "navigation": {"menu": ["page.jobs"]}, ` + image(20) + `}`).
		wantText("<ins>Careers</ins>").wantNoText("Untitled").wantNoText("The text is the same")
	editor.open(preview.find(`src="([^"]+)" alt=""><figcaption class="hint">The picture before`)).wantStatus(http.StatusOK)
	after := preview.find(`src="([^"]+)" alt=""><figcaption class="hint">The picture after`)
	editor.open(after).wantHeader("Content-Type", "image/png")
	colleague.open(after).wantStatus(http.StatusNotFound)
}

func TestGoodImagesAreAddedBesideBrokenOnes(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	long := strings.Repeat("n", 1500)
	staff.follow(staff.upload("/images", "first.png", "broken", "good.png", picture(t, 10), long, "\x00broken too")).
		wantText("first.png was not added").wantText(long + " was not added").wantText("The others (1) are in the library")
	app.wantDraft("good", "type", "image/png")
}

func TestRedirectsAreReadAsTheyWereMeant(t *testing.T) {
	app, publisher, _ := twoPeople(t)
	publisher.importContent(`"redirects": [{"from": "/a", "to": "kontakt.html"}, {"from": "old.example/about", "to": "/en/"}]`)
	publisher.open("/review").wantText("enter /kontakt.html").wantText("as in /about")

	publisher.importContent(`"redirects": [{"from": "/oferta", "to": "/pl/uslugi/"}, {"from": "/usługi/żółw", "to": "/pl/uslugi/"},
		{"from": "/o%20nas/%c5%bc", "to": "/pl/"}, {"from": "index.php/old", "to": "example.org/new.html"}]`)
	publisher.publishReady().wantText("Release 2 is live")
	for from, to := range map[string]string{
		"/oferta": "/pl/uslugi/", "/oferta/": "/pl/uslugi/", "/us%C5%82ugi/%C5%BC%C3%B3%C5%82w/": "/pl/uslugi/",
		"/o%20nas/%c5%bc": "/pl/", "/index.php/old": "https://example.org/new.html",
	} {
		app.get(from).wantStatus(http.StatusMovedPermanently).wantHeader("Location", to)
	}
}

func TestDownloadedFileCanBeCorrectedAndImportedAgain(t *testing.T) {
	app, colleague, editor := twoPeople(t)
	editor.save("company", "description.en", "As downloaded")
	file := editor.open("/transfer/content").body
	colleague.save("company", "name", "Newer")
	for _, text := range []string{"First try", "Second try", "As downloaded"} {
		editor.submit(editor.previewContent(strings.Replace(file, "As downloaded", text, 1)).button("Import into")).wantText("left alone: 1")
		app.wantDraft("company", "description.en", text)
		app.wantDraft("company", "name", "Newer")
	}
}

func TestScriptMayUploadEarlierContentAgain(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	script := app.signIn(model.Editor)
	for _, title := range []string{"A", "B", "A"} {
		script.post(script.preview("/transfer/content", "site.json", fmt.Sprintf(`{"format": 1, "pages": [{"id": "promo", "title": {"en": %q}}]}`, title)))
		app.wantDraft("promo", "title.en", title)
	}
}

func TestAFileImportsWholeAgainAfterItsUndo(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Admin).navigating()
	preview := func() answer {
		return staff.follow(staff.upload("/transfer/content", "site.json", string(transfer.Demo())))
	}
	staff.submit(preview().button("Import into the drafts"))
	staff.post("/transfer/undo/1")
	app.wantDraft("company", "name", "")
	staff.submit(preview().wantNoText("Newer here").button("Import into the drafts"))
	drafts := len(app.state().Drafts)
	staff.open("/transfer/undo/2").wantText("has been added again since")
	staff.post("/transfer/undo/2")
	if now := len(app.state().Drafts); now != drafts {
		t.Errorf("putting the first import back made %d drafts of %d", now, drafts)
	}
	staff.follow(staff.upload("/transfer/content", "photo.png", picture(t, 10))).wantText("This is not a content file")
}

func TestBothDownloadsImportIntoAnotherSite(t *testing.T) {
	t.Parallel()
	source := newDemo(t)
	staff := source.signIn(model.Admin)
	staff.upload("/images", "team.png", picture(t, 1000))
	for path, name := range map[string]string{"/transfer/archive": "site.zip", "/transfer/content": "site.json"} {
		file := staff.open(path).wantHeader("Content-Disposition", filepath.Ext(name)).body
		copied := newApp(t)
		admin := copied.signIn(model.Admin)
		address := admin.upload("/transfer/content", name, file).header.Get("Location")
		want := model.ReadImage(source.draft("team").Item)
		admin.open("/files/"+want.Largest().Hash).wantHeader("Content-Type", "image/png")
		admin.follow(admin.post(address)).wantText("Imported into the drafts")
		for _, size := range want.Files {
			stored, err := copied.Store.File(t.Context(), size.Hash)
			if err != nil || !strings.Contains(string(stored), "PNG") {
				t.Errorf("%s, width %d: %v", name, size.Width, err)
			}
		}
	}
}

func TestAnImportHoldsWhatWasHeldWhenItWasDeleted(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	const pages = `"pages": [{"id": "flaw", "title": {"en": "Flaw"}}, {"id": "about", "title": {"en": "About"}}, {"id": "offer", "title": {"en": "Offer"}}]`
	staff.post("/pages", "title", "Flaw")
	staff.importContent(pages)
	staff.act("about", "readiness", "state", "held")
	for _, name := range []string{"flaw", "about", "offer"} {
		staff.act(name, "delete")
	}
	staff.importContent(pages)
	app.wantReadiness("flaw", model.ReadinessHeld)
	app.wantReadiness("about", model.ReadinessHeld)
	app.wantReadiness("offer", model.ReadinessReady)

	// Only the last one of that name counts.
	staff.act("flaw", "readiness", "state", "ready")
	staff.act("flaw", "delete")
	staff.importContent(pages)
	app.wantReadiness("flaw", model.ReadinessReady)
}
