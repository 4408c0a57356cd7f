package publish_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

func (s *site) schedule(author model.Actor, at time.Time) {
	s.Helper()
	s.ok(s.publisher.Schedule(s.Context(), model.Schedule{RunAt: at, Author: author, Changes: s.state().Changes()}))
}

func (s *site) wantSchedules(want ...model.ScheduleState) []model.Schedule {
	s.Helper()
	schedules, err := s.store.Schedules(s.Context())
	s.ok(err)
	if !slices.EqualFunc(schedules, want, func(got model.Schedule, state model.ScheduleState) bool { return got.State == state }) {
		s.Fatalf("want schedules %v, got %+v", want, schedules)
	}
	return schedules
}

func TestWarsawScheduleRunsOnceAcrossARestart(t *testing.T) {
	s := liveSite(t)
	author, zone := s.user(model.Publisher), model.Zone(s.state().Live.Item("settings"))
	_, err := model.ParseLocalTime("2027-03-28 02:30", zone)
	s.refused(err, "does not exist in Europe/Warsaw")
	at, err := model.ParseLocalTime("2027-07-01 09:00", zone)
	s.ok(err)
	s.edit(webPentest, "summary.en", "Scheduled")
	s.schedule(author, at)
	s.schedule(author, at) // A double click.
	s.wantSchedules(model.Waiting)

	s.setClock("2027-07-01T06:59:59Z")
	s.restart()
	s.tick()
	s.get(webJSON).wantNoText("Scheduled")
	s.wait(time.Second)
	s.tick()
	s.get(webJSON).wantText("Scheduled")

	s.rollback(1)
	s.restart()
	s.tick()
	s.wantReleases(2, 1)
	s.wantSchedules()
}

func TestOverdueScheduleAddsOnlyItsOwnItemsToWhatIsLive(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Scheduled")
	s.schedule(s.user(model.Publisher), s.clock().Add(day))
	s.edit(webPentest, "summary.en", "Typed later")
	s.edit("company", "description.en", "Published meanwhile")
	request := everything(model.CommandLine())
	request.Approve = func(state *model.State) []model.Change { return state.Changes()[:1] }
	s.ok(s.try(request))

	s.wait(9 * day)
	s.tick()
	s.get(webJSON).wantText("Scheduled").wantNoText("Typed later")
	s.get("/api/v1/company.json").wantText("Published meanwhile")
	if author := s.live().Author; author != "publisher@example.com" {
		t.Errorf("the release is by %s", author)
	}
}

func TestScheduleStops(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		meanwhile func(*site, model.Actor)
		state     model.ScheduleState
		fault     string
	}{
		"when a rollback changes its item": {func(s *site, _ model.Actor) { s.rollback(1) }, model.Failed, "rollback"},
		"when its author is disabled": {func(s *site, author model.Actor) {
			s.ok(s.store.SetAccess(s.Context(), model.CommandLine(), author.UserID, author.Role, true))
		}, model.Paused, ""},
		"when its author is demoted": {func(s *site, author model.Actor) {
			s.ok(s.store.SetAccess(s.Context(), model.CommandLine(), author.UserID, model.Editor, false))
		}, model.Paused, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := liveSite(t)
			author := s.user(model.Publisher)
			s.publishTexts("Second")
			s.edit(webPentest, "summary.en", "Scheduled")
			s.schedule(author, s.clock().Add(day))
			test.meanwhile(s, author)
			s.wait(day)
			s.tick()
			s.tick()
			s.get(webJSON).wantNoText("Scheduled")
			s.refused(s.wantSchedules(test.state)[0].Fault, test.fault)
			s.wantReadiness(webPentest, model.ReadinessHeld)
		})
	}
}

func TestScheduleIsCheckedWhenMadeAndCanBeCancelled(t *testing.T) {
	s := liveSite(t)
	author, tomorrow := s.user(model.Publisher), s.clock().Add(day)
	try := func(author model.Actor, at time.Time) error {
		return s.publisher.Schedule(t.Context(), model.Schedule{RunAt: at, Author: author, Changes: s.state().Changes()})
	}
	s.refused(try(author, tomorrow), "at least one change")
	s.edit(webPentest, "summary.en", "")
	s.refused(try(author, tomorrow), "Add the English text")
	s.edit(webPentest, "summary.en", "Scheduled")
	s.refused(try(author, s.clock()), "has passed")
	s.forbidden(try(s.user(model.Editor), tomorrow))

	s.ok(try(author, tomorrow))
	s.ok(s.store.CancelSchedule(t.Context(), author, s.wantSchedules(model.Waiting)[0].ID))
	s.wait(day)
	s.tick()
	s.wantReleases(1, 1)
	s.wantReadiness(webPentest, model.ReadinessHeld)
}

func TestAScheduledSunsetGivesItsNoticeFromTheScheduledTime(t *testing.T) {
	s := liveSite(t)
	admin, nextWeek := s.user(model.Admin), s.clock().Add(7*day)
	s.changeVersions(enableV2, promoteV2, sunsetV1("2027-07-01"))
	err := s.publisher.Schedule(t.Context(), model.Schedule{RunAt: nextWeek, Author: admin, Changes: s.state().Changes()})
	s.refused(err, "first allowed sunset for v1 is 2027-07-08")
	s.wantSchedules()

	s.changeVersions(sunsetV1("2027-07-08"))
	s.schedule(admin, nextWeek)
	s.wait(7 * day)
	s.tick()
	s.wantNotice(s.get(webJSON), nextWeek, "2027-07-08")
}

func TestRunPublishesWhatIsDueAndConfirmsIt(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Scheduled")
	s.schedule(s.user(model.Publisher), s.clock().Add(day))
	s.wait(day)

	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	var running sync.WaitGroup
	running.Go(func() { s.publisher.Run(ctx) })
	for live := s.live(); live.Delivery.ConfirmedAt.IsZero() && ctx.Err() == nil; live = s.live() {
		time.Sleep(10 * time.Millisecond)
	}
	stop()
	running.Wait()
	if s.wantReleases(2, 2); s.live().Delivery.ConfirmedAt.IsZero() {
		t.Errorf("not confirmed: %v", s.live().Delivery.Fault)
	}
}
