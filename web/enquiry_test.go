package web_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/web/auth"
)

// openInbox publishes settings that take enquiries and count readers.
func (a *app) openInbox() *app {
	a.Helper()
	id := model.KindSettings.ID()
	_, err := a.Store.Update(a.Context(), model.CommandLine(), id, func(it model.Item) (model.Item, error) {
		it.Values["enquiries.enabled"], it.Values["countReaders"] = "true", "true"
		return it, nil
	})
	a.ok(err)
	_, err = a.Publisher.Publish(a.Context(), publish.Request{Actor: model.CommandLine(), Approve: func(state *model.State) []model.Change {
		return slices.DeleteFunc(state.Changes(), func(c model.Change) bool { return c.Item != id })
	}})
	a.ok(err)
	return a
}

// enquire sends the form, given pairs of name and value, and returns the enquiry's screen.
func (a *app) enquire(fields ...string) string {
	a.Helper()
	form := url.Values{"language": {"en"}, "name": {"Ola Testowa"}, "email": {"ola@example.net"}}
	for pair := range slices.Chunk(fields, 2) {
		form.Set(pair[0], pair[1])
	}
	request := httptest.NewRequest(http.MethodPost, "/enquiry", strings.NewReader(form.Encode()))
	request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Sec-Fetch-Site": {"same-origin"}}
	request.RemoteAddr = a.browser().address
	a.record(a.public, request).wantStatus(http.StatusSeeOther)
	a.ok(a.Collector.Collect(a.Context()))
	newest, err := a.Store.Enquiries(a.Context(), db.EnquiryFilter{Limit: 1})
	a.ok(err)
	return fmt.Sprint("/enquiries/", newest[0].ID)
}

func TestAnEnquiryGoesFromNewToDoneAgainstThePromisedTime(t *testing.T) {
	t.Parallel()
	app := newDemo(t).openInbox()
	screen := app.enquire("language", "pl", "email", "ola+x@example.net", "service", "web-pentest", "question1", "Co?", "answer1", "Sklep w Łodzi")
	staff, colleague := app.signIn(model.Publisher).navigating(), app.addUser("jan@example.com", model.Publisher)
	app.signIn(model.Editor).open("/").wantNoText("Enquiries").wantNoText("New enquiries")

	staff.open("/").wantText("Enquiries (1)")
	staff.open("/enquiries").wantText("Ola Testowa").wantText("Web application penetration test · Sklep w Łodzi").wantText("1 business day left")
	staff.open(screen).wantText(`href="mailto:ola%2Bx@example.net?subject=`).wantText("Twoje%20zapytanie").wantText("by 18 Jan 2027")
	staff.submit(staff.open(screen).button("Hand over").Set("owner", fmt.Sprint(colleague.ID))).wantText("With Staff (jan@example.com)")
	staff.open("/enquiries").wantNoText("Ola Testowa")

	app.wait(5 * 24 * time.Hour)
	staff = app.signIn(model.Publisher).navigating()
	staff.open(staff.open("/").find(`1 enquiry is past the promised time[^<]*<a href="([^"]+)"`)).wantText("2 business days late")
	staff.submit(staff.open(screen).button("Mark as done")).wantText("jan@example.com").wantNoText("days late")
	staff.open("/").wantNoText("past the promised time")
	for _, words := range []string{"LODZI+sklep", "penetracyjny", "%231"} {
		staff.open("/enquiries?q=" + words).wantText("Ola Testowa")
	}
	staff.open("/enquiries?q=lodzi+bank").wantText("No enquiry has all those words")
}

func TestAnEnquiryThatAColleagueHasMovedIsShownAgain(t *testing.T) {
	t.Parallel()
	app := newDemo(t).openInbox()
	screen := app.enquire()
	first, second := app.signIn(model.Publisher).navigating(), app.signIn(model.Admin).navigating()
	stale, erase := second.open(screen), second.submit(second.open(screen).button("Erase")).button("Erase for good")
	take := first.open(screen).button("Take in hand")
	for range 2 {
		first.submit(take).wantText("1 enquiry is now under")
	}
	second.submit(stale.button("Take in hand")).wantText("has changed since").wantText("publisher@example.com")
	second.submit(erase).wantText("has changed since").wantText("Ola Testowa")

	erase = second.submit(second.open(screen).button("Erase")).button("Erase for good")
	for range 2 {
		second.submit(erase).wantText("1 enquiry is erased").wantNoText("Ola Testowa")
	}
	first.submit(take).wantText("It may have been erased")
	first.open(screen).wantRefusal(http.StatusNotFound, "It may have been erased")
}

func TestAnActionAfterTheSignInExpiredSaysThatNothingWasDone(t *testing.T) {
	t.Parallel()
	app := newDemo(t).openInbox()
	staff := app.signIn(model.Publisher).navigating()
	take := staff.open(app.enquire()).button("Take in hand")
	app.wait(auth.IdleLimit)
	staff.submit(take).wantText("so nothing was done")
	staff.follow(staff.post("/sign-out")).wantNoText("nothing was done")
	app.signIn(model.Publisher).open("/").wantText("Enquiries (1)")
}

func TestSpamHasItsOwnFolderAndErasingItSparesWhatCameSince(t *testing.T) {
	t.Parallel()
	app := newDemo(t).openInbox()
	mistaken := app.enquire("website", "filled by a helper")
	app.enquire("name", "First bot", "website", "x")
	staff := app.signIn(model.Publisher).navigating()
	staff.open("/enquiries").wantNoText("Ola Testowa").wantNoText("Enquiries (")
	staff.submit(staff.open(mistaken).wantText("no person can see").button("Not spam")).wantText("Enquiries (1)")
	erase := staff.open("/enquiries/erase?state=spam").wantText("First bot").wantNoText("Ola Testowa").button("Erase for good")
	app.enquire("name", "Second bot", "website", "x")
	staff.submit(erase)
	staff.open("/enquiries?state=all").wantText("Ola Testowa").wantText("Second bot").wantNoText("First bot")
}

func TestAnEnquiryStaysTextAndIsInNoLogOrExportOfContent(t *testing.T) {
	t.Parallel()
	app := newDemo(t, withMail).openInbox()
	staff := app.signIn(model.Admin).navigating()
	const awkward = `=cmd|'/c calc'!A1 <img src=x onerror=zebra> "ż"`
	screen := app.enquire("name", awkward, "email", "zebra?bcc=x@example.net", "service", awkward, "question1", awkward, "answer1", awkward, "message", awkward)
	for _, path := range []string{screen, "/enquiries", "/enquiries/erase?selected=1-1"} {
		got := staff.open(path).wantText(awkward).wantNoText("?bcc=x@example.net?")
		got.want(!strings.Contains(got.body, "<img src=x"), "it escaped")
	}
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(staff.open("/enquiries.csv").body, "\ufeff"))).ReadAll()
	if err != nil || len(rows) != 2 || rows[1][5] != "'"+awkward || rows[1][8] != "'"+awkward+"\n'"+awkward {
		t.Errorf("got %q (%v)", rows, err)
	}

	staff.submit(staff.open(screen).button("Take in hand"))
	staff.open("/audit").wantText("Enquiry #1").wantNoText("Release 1</a></td>")
	for _, path := range []string{"/", "/audit", "/audit.csv", "/transfer/content", "/transfer/translations?format=csv", "/search/matches?q=onerror"} {
		staff.open(path).wantStatus(http.StatusOK).wantNoText("zebra")
	}
	app.ok(app.Mailer.Tick(t.Context()))
	if mails := app.smtp.Mails(); len(mails) != 1 || strings.Contains(fmt.Sprint(mails), "zebra") {
		t.Errorf("got %v", mails)
	}
}

func TestHostingTellsWhetherAnEnquiryArrives(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Admin).navigating()
	staff.open("/hosting").wantText("Takes no enquiries").wantNoText("Send a test enquiry")
	app.openInbox()
	staff.submit(staff.open("/hosting").wantText("An edge with an inbox answers").button("Send a test enquiry")).wantText("arrived. Here it is")

	app.wait(time.Minute)
	app.Collector.Inbox = bucket.NewDirectory(t.TempDir())
	staff.submit(staff.open("/hosting").button("Send a test enquiry")).wantText("Start Imprint with the --inbox that the edge")
}

func TestTheReviewWarnsThatFewerDaysEraseEnquiries(t *testing.T) {
	t.Parallel()
	staff := newDemo(t).openInbox().signIn(model.Admin)
	staff.save("settings", "enquiries.keepDays", "400")
	staff.open("/review").wantNoText("erases for good")
	staff.save("settings", "enquiries.keepDays", "36")
	staff.open("/review").wantText("erases for good every enquiry that is older than 36 days")
}

func TestTheChecklistOffersBoth(t *testing.T) {
	t.Parallel()
	newApp(t).signIn(model.Admin).open("/").wantText(`#field-enquiries.enabled">Receive enquiries`).wantText(`#field-countReaders">Count readers`)
}
