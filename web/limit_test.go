package web_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestTextJustPastItsLimitIsRefusedAndKept(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Publisher)
	staff.post("/services", "title", "Audit").wantDone()
	text, body := strings.Repeat("ż", model.MaxTextRunes), strings.Repeat("ż", model.MaxBodyBytes/2)
	staff.save("audit", "summary.pl", text, "body.en", body, "body.pl", body).wantDone()

	before := app.draft("audit").ID
	for words, refused := range map[string]answer{
		"the limit is 2000": staff.save("audit", "summary.pl", text+"!", "name.pl", "W tym samym zapisie").wantText(text + "!"),
		"limit of 200 KB":   staff.save("audit", "body.pl", body+"!", "name.pl", "W tym samym zapisie").wantText(body + "!"),
	} {
		refused.wantRefusal(http.StatusUnprocessableEntity, words).wantText("W tym samym zapisie")
	}
	written := app.watch()
	staff.post("/pages", "title", text+"!").wantRefusal(http.StatusUnprocessableEntity, "the limit is 2000").wantText(text + "!")
	staff.post("/publish", "note", text+"!").wantRefusal(http.StatusUnprocessableEntity, "the limit is 2000").wantText(text + "!")
	staff.save("audit", "body.en", strings.Repeat("a", 8<<20)).wantRefusal(http.StatusRequestEntityTooLarge, "up to 200 KB")
	app.browser().signInAs("publisher@example.com", strings.Repeat("a", 64<<10)).wantStatus(http.StatusRequestEntityTooLarge)
	if written() || app.draft("audit").ID != before {
		t.Error("a refusal changed something")
	}
}

func TestLineBreakInANoteCountsOnceAsItDoesInTheBrowser(t *testing.T) {
	t.Parallel()
	staff := newDemo(t).signIn(model.Publisher)
	staff.save("web-pentest", "summary.en", "Retest within 30 days")
	staff.publish("note", "a\r\n"+strings.Repeat("a", model.MaxTextRunes-2)).wantText("Release 2 is live")
}

func TestListJustPastItsLimitIsRefusedForItsLength(t *testing.T) {
	t.Parallel()
	var fields []string
	for i := range model.MaxListEntries + 1 {
		entry := fmt.Sprint("e", i)
		fields = append(fields, "redirects", entry, "redirects."+entry+".from", "/old/"+entry, "redirects."+entry+".to", "/en/")
	}
	// The form has more fields than Go reads by default.
	newApp(t).signIn(model.Editor).save("redirects", fields...).wantRefusal(http.StatusUnprocessableEntity, "the limit is 5000").wantText("/old/e5000")
}

func TestServiceJustPastTheLimitIsRefusedAndItsNameKept(t *testing.T) {
	t.Parallel()
	staff := newApp(t).signIn(model.Editor)
	staff.post(staff.preview("/transfer/content", "site.json", `{"format": 1, "services": [{}`+strings.Repeat(",{}", model.MaxServices-1)+`]}`)).wantDone()
	staff.post("/services", "title", "One too many").wantRefusal(http.StatusUnprocessableEntity, "up to 200 services").wantText(`value="One too many"`)
}

func TestUploadJustPastTheBrowsersLimitIsRefused(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	written := app.watch()
	atLimit := strings.Repeat("x", model.MaxBrowserImportBytes)
	staff.upload("/transfer/translations", "texts.xlsx", atLimit).wantText("not an XLSX workbook")
	staff.upload("/transfer/translations", "texts.xlsx", atLimit+"x").wantRefusal(http.StatusRequestEntityTooLarge, "limit of 20 MB")
	staff.upload("/transfer/content", "site.json", atLimit+"x").wantRefusal(http.StatusUnprocessableEntity, "Line 1, column 1") // It has a limit of its own.
	staff.upload("/images", "log.txt", strings.Repeat("x", model.MaxFileBytes+1)).wantRefusal(http.StatusUnprocessableEntity, "limit of 50 MB")
	staff.upload("/images", "photo.jpg", atLimit[:model.MaxImageBytes+1]).wantRefusal(http.StatusUnprocessableEntity, "limit of 10 MB")

	for size, words := range map[uint64]string{model.MaxBrowserImportBytes: "not an XLSX workbook", model.MaxBrowserImportBytes + 1: "limit of 20 MB"} {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: size})
		app.ok(err)
		app.ok(archive.Close())
		staff.upload("/transfer/translations", "texts.xlsx", packed.String()).wantText(words)
	}
	if written() {
		t.Error("a refusal changed something")
	}
}

func TestAVisitorPastTheLimitGetsAPageInTheirLanguage(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin := app.signIn(model.Admin)
	admin.save("settings", "metering.enforced", "true", "metering.requestsPerHour", "1")
	admin.publish()
	visit := func(path string) answer {
		request := httptest.NewRequest(http.MethodGet, path, nil)
		request.Header.Set("Accept", "text/html")
		return app.record(app.public, request)
	}
	visit("/en/")
	visit("/pl/kontakt/").wantStatus(http.StatusTooManyRequests).wantText("Zbyt wiele zapytań").wantHeader("Cache-Control", "no-store")
	visit("/en/").wantText("<h1>Too many requests").wantHeader("Retry-After", "3600")
	visit("/api/v1/company.json").wantText("rate_limited")
	app.get("/pl/").wantText("rate_limited")
}
