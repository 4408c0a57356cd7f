package web_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// wantLog compares the CSV's actors and actions, oldest first.
func (b *browser) wantLog(query string, want ...string) {
	b.Helper()
	rows, err := csv.NewReader(strings.NewReader(b.open("/audit.csv?"+query).wantHeader("Content-Disposition", "attachment").body)).ReadAll()
	b.ok(err)
	var got []string
	for _, row := range rows[1:] {
		got = append([]string{strings.TrimSuffix(row[1], "@example.com") + " " + row[3]}, got...)
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		b.Errorf("the log for %q:\n got %q\nwant %q", query, got, want)
	}
}

func TestAuditLogRecordsWhoDidWhatAndFilters(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	app.wait(14 * time.Hour) // Midnight in Warsaw, and still the 15th in UTC.
	staff := app.signIn(model.Publisher)
	app.browser().signInAs("publisher@example.com", otherPassword)
	staff.save("web-pentest", "summary.en", "Retest within 30 days")
	staff.publish()
	staff.follow(staff.post("/releases/1/rollback"))
	staff.post(staff.preview("/transfer/translations", "texts.csv", "key,pl\npage.faq.title,Z pliku\n"))
	staff.post("/account", "name", "Jan")
	staff.addAuthenticator()
	staff.post("/sign-out")
	admin := app.signIn(model.Admin)
	admin.changeUser("publisher@example.com", "disable")

	admin.wantLog("from=2027-01-16",
		"command line account.add", "publisher sign-in.success", "publisher sign-in.failure", "publisher content.edit",
		"publisher release.publish", "publisher release.rollback", "publisher import.apply-item", "publisher import.apply", "publisher account.change",
		"publisher account.second-factor", "publisher account.second-factor", "publisher sign-in.end",
		"command line account.add", "admin sign-in.success", "admin account.disable")
	admin.wantLog("to=2027-01-15&group=release", "command line release.publish")
	admin.wantLog("group=release&q=PUBLISHER", "publisher release.publish", "publisher release.rollback")
	admin.wantLog("q=%25")
	admin.open("/audit?group=sign-in").wantText("Failed to sign in").wantText("127.1.0.2").wantNoText("Rolled back")
}

func TestAuditCSVHoldsNoFormula(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	for _, typed := range []string{"=1+1", "+1", "-1", "@SUM(1)", " =1", "\t=1", `"=1`, "a;=1", "a\n=1", "a\r=1", "a\t=1", "\n=1"} {
		app.ok(app.Store.Audit(t.Context(), model.Actor{Name: typed}, model.Scheduled, typed, typed))
	}
	// A spreadsheet that splits on semicolons or tabs does not see the quotes that commas are given.
	formula := regexp.MustCompile(`[,;\t\r\n][ "]*[=+@-].*`)
	got := app.signIn(model.Admin).open("/audit.csv").wantText("'=1+1")
	if found := formula.FindAllString(got.body, -1); found != nil {
		t.Errorf("these could start a cell: %q", found)
	}
}

func TestAuditLogIsFilteredByWhatItShows(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin := app.signIn(model.Admin)
	for i := range 10 {
		admin.save("about", "title.en", fmt.Sprint("Łódź office ", i))
		admin.save("privacy", "body.en", fmt.Sprint("Version ", i))
	}
	admin.wantLog("group=content", "admin content.edit", "admin content.edit")
	admin.wantLog("q=ŁÓDŹ+office", "command line import.apply-item", "admin content.edit")

	admin.importContent(`"company": {"name": "Another"}`)
	admin.undo(2)
	admin.wantLog("q=Company+admin", "admin import.apply-item", "admin import.undo-item")
	admin.wantLog("q=Release+1&group=release", "command line release.publish")
	admin.open("/").wantNoText("Changed by an import")
}

func TestAuditCSVOpensInPolishExcel(t *testing.T) {
	t.Parallel()
	admin := newApp(t).signIn(model.Admin)
	admin.open(admin.open("/audit").find(`href="([^"]+)">CSV for Polish Excel`)).wantText("\ufefftime;actor;")
	admin.post("/account", "language", "pl")
	admin.open("/audit.csv").wantText("\ufefftime,actor,")
}
