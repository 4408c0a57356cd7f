package publish_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

const year = 365 * day

func (s *site) trustClock() {
	s.Helper()
	s.ok(s.publisher.TrustClock(s.Context(), model.CommandLine()))
}

func TestAFastClockWithdrawsNothingAndRunsNoSchedule(t *testing.T) {
	s := liveSite(t)
	s.deprecateV1("2027-12-01")
	s.edit(webPentest, "summary.en", "Embargoed")
	s.schedule(s.user(model.Publisher), s.clock().Add(30*day))

	s.wait(2 * year)
	s.refused(s.publisher.Tick(t.Context()), "This server's clock says 2028-12-31")
	s.refused(s.publisher.ClockDoubt(), "--trust-clock")
	s.refused(s.tryPublish(), "Nothing was published")
	s.wantReleases(2, 2)

	s.wait(-2 * year)
	s.tick()
	s.wantSchedules(model.Waiting)
	s.get(webJSON).wantStatus(http.StatusOK).wantNoText("Embargoed")
}

func TestAServerNoticesALeapOfWeeksUntilAPersonConfirmsIt(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Embargoed")
	s.schedule(s.user(model.Publisher), s.clock().Add(10*day))
	expected := func() string { stored, _ := s.store.Option(t.Context(), db.ClockExpected); return stored }
	before := expected()
	s.runUntil("the time is noted", func() bool { return expected() != before })

	s.wait(11 * day)
	s.restart()
	s.runUntil("the clock is doubted", func() bool { return !s.publisher.ClockDoubt().IsZero() })
	s.get(webJSON).wantNoText("Embargoed")
	s.forbidden(s.publisher.TrustClock(t.Context(), s.user(model.Editor)))
	s.trustClock()
	s.tick()
	s.get(webJSON).wantText("Embargoed")
}

func TestASlowClockGivesNoShortNoticeButLetsTextOut(t *testing.T) {
	s := liveSite(t)
	s.wait(-year)
	s.edit(webPentest, "summary.en", "An urgent fix")
	if result := s.publish(); len(result.Notes) != 1 || result.Release.PublishedAt.Year() != 2027 {
		t.Errorf("got notes %v, at %v", result.Notes, result.Release.PublishedAt)
	}
	s.edit(mobile, "hidden", "true")
	s.refused(s.tryPublish(), "by a doubtful date")

	s.wait(year)
	s.wantWarning(s.publish(), "stays until 2027-07-01")
}

func TestWhatAFastClockWithdrewComesBack(t *testing.T) {
	s := liveSite(t)
	s.edit(mobile, "hidden", "true")
	s.deprecateV1("2027-12-01")
	s.wait(2 * year)
	s.trustClock()
	s.edit("page.about", "body.en", "Typed in the future.")
	s.publish()
	s.get(webJSON).wantStatus(http.StatusNotFound)

	s.wait(-2 * year)
	s.refused(s.publisher.Tick(t.Context()), "clock says 2027-01-01")
	s.trustClock()
	s.tick()
	s.get(webJSON).wantStatus(http.StatusOK).wantHeader("Sunset", "Wed, 01 Dec 2027 00:00:00 GMT")
	s.get(mobileJSON).wantStatus(http.StatusOK)
	s.get("/.well-known/security.txt").wantText("Expires: 2027-11-27")
	s.get("/sitemap.xml").wantNoText("2028-")
	s.tick()
	s.wantReleases(4, 4)
}

func TestTheStoresClockOutranksAPersonsWord(t *testing.T) {
	s := onS3(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) { store.ServeHTTP(w, r) })
	s.edit(webPentest, "summary.en", "Embargoed")
	s.schedule(s.user(model.Publisher), s.clock().Add(time.Hour))
	s.wait(2 * time.Hour)
	s.refused(s.publisher.Tick(t.Context()), fmt.Sprint("the storage's says ", time.Now().UTC().Year()))
	s.refused(s.publisher.TrustClock(t.Context(), model.CommandLine()), "Set the server's clock right")
	s.get(webJSON).wantNoText("Embargoed")
}

func TestAStoreThatSharesAWrongClockVouchesForNothing(t *testing.T) {
	var ahead atomic.Int64
	s := onS3(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		r.Header.Del("X-Amz-Date") // The fake would compare it with the true time.
		w.Header().Set("Date", time.Now().Add(time.Duration(ahead.Load())).UTC().Format(http.TimeFormat))
		store.ServeHTTP(w, r)
	})
	s.edit(webPentest, "summary.en", "Embargoed")
	s.schedule(s.user(model.Publisher), s.clock().Add(day))
	s.wait(2 * year)
	ahead.Store(int64(2 * year))
	s.refused(s.publisher.Tick(t.Context()), "last knew the time")
	s.trustClock()
	s.tick()
	s.get(webJSON).wantText("Embargoed")
}

func TestAPublishOnADoubtfulClockDoesNotMakeItBelieved(t *testing.T) {
	s := liveSite(t)
	s.ok(s.store.SetOption(t.Context(), db.ClockExpected, "")) // As after an upgrade or a restore.
	s.edit(webPentest, "summary.en", "Embargoed")
	s.schedule(s.user(model.Publisher), s.clock().Add(day))
	s.wait(2 * year)
	s.edit("page.about", "body.en", "A typo, mended.")
	s.publish()
	s.refused(s.publisher.Tick(t.Context()), "clock says")
	s.get(webJSON).wantNoText("Embargoed")
}
