package web_test

import (
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"modernc.org/sqlite"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

// It is not parallel, because the driver's list of hooks has no lock.
func TestFullOrReadOnlyDatabaseKeepsTheTypedTextAndThePublicSide(t *testing.T) {
	dir := t.TempDir()
	var writer sqlite.ExecQuerierContext
	sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, dsn string) error {
		if strings.Contains(dsn, t.Name()[:20]) && strings.Contains(dsn, "_txlock") {
			writer = conn
		}
		return nil
	})
	app := newDemo(t, func(o *options) { o.dir = dir })
	pragma := func(text string) {
		_, err := writer.ExecContext(t.Context(), "PRAGMA "+text, nil)
		app.ok(err)
	}
	staff, typed := app.signIn(model.Publisher), strings.Repeat("An afternoon of work.\n\n", 4000)
	staff.save("web-pentest", "summary.en", "Retest within 30 days").wantDone()
	script := app.copyOf(staff)
	script.header.Set("Accept", "application/json")

	for _, fault := range [][2]string{{"max_page_count = 1", "is full or failing"}, {"query_only = 1", "cannot write to"}} {
		pragma(fault[0])
		app.wait(2 * time.Minute) // The next request tries to note that the sign-in is in use.
		staff.save("web-pentest", "body.en", typed).wantRefusal(http.StatusServiceUnavailable, fault[1]).wantText(typed)
		script.save("web-pentest", "body.en", typed).wantRefusal(http.StatusServiceUnavailable, fault[1])
		staff.open("/").wantStatus(http.StatusOK)
		app.get(webJSON).wantStatus(http.StatusOK)
	}
	staff.post("/pages", "title", "A new page").wantRefusal(http.StatusServiceUnavailable, "cannot write to").wantText("A new page")
	staff.publish().wantText("cannot write to")
	app.get(webJSON).wantStatus(http.StatusOK).wantNoText("30 days")
	// Whoever signs out may walk away without reading the answer.
	leaving := app.copyOf(staff)
	leaving.post("/sign-out").wantText("cannot write to")
	leaving.wantSignedOut()

	pragma("query_only = 0; PRAGMA max_page_count = 1000000")
	staff.save("web-pentest", "body.en", typed).wantDone()
	app.wantDraft("web-pentest", "body.en", strings.TrimSpace(typed))
}

func TestPublishToAFullDiskKeepsItsNoteAndTheOldRelease(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.save("web-pentest", "summary.en", "Retest within 30 days")
	app.bucketFault.Store(&bucket.Error{Cause: bucket.DiskFull, Err: syscall.ENOSPC})
	again := staff.publish("note", "Agreed on Monday").wantText("The disk is full").find(`href="([^"]+)">Review and try again`)
	staff.open(again).wantText("Agreed on Monday</textarea>")
	staff.open("/").wantText("The last publish did not finish")
	app.get(webJSON).wantStatus(http.StatusOK).wantNoText("30 days")

	app.bucketFault.Store(nil)
	staff.publish("note", "Agreed on Monday").wantText("Release 2 is live")
	staff.open("/").wantNoText("did not finish")
}
