package publish_test

import (
	"sync"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

func (s *site) wantReadiness(key string, want model.Readiness) {
	s.Helper()
	if got := s.state().Readiness(s.id(key)); got != want {
		s.Errorf("%s is %s, want %s", key, got, want)
	}
}

func (s *site) pick(keys ...string) (changes []model.Change) {
	for _, key := range keys {
		changes = append(changes, s.state().ChangeOf(s.id(key)))
	}
	return changes
}

func (s *site) publishOnly(keys ...string) error {
	return s.try(publish.Request{Actor: model.CommandLine(), Approve: publish.Exactly(s.pick(keys...))})
}

func (s *site) hold(key string) {
	s.Helper()
	s.ok(s.store.Hold(s.Context(), model.CommandLine(), s.id(key)))
}

func (s *site) change(action model.Action, edit model.Edit) {
	s.Helper()
	edit.From = s.state().Head(edit.Item.ID)
	s.ok(s.store.Apply(s.Context(), model.CommandLine(), action, model.Batch{Edits: []model.Edit{edit}}))
}

func (s *site) pass(days int) {
	s.Helper()
	for range days {
		s.wait(day)
		s.tick()
	}
}

func TestHoldOutlastsEditsRestartsAndOtherPublishes(t *testing.T) {
	s := liveSite(t)
	s.hold(webPentest) // Before the first keystroke.
	s.edit(webPentest, "summary.en", "Not agreed yet")
	s.edit("company", "description.en", "Agreed")
	s.restart()
	s.publish()
	s.get("/api/v1/company.json").wantText("Agreed")
	s.get(webJSON).wantNoText("Not agreed yet")

	s.ok(s.publishOnly(webPentest))
	s.get(webJSON).wantText("Not agreed yet")
	s.wantReadiness(webPentest, model.ReadinessReady)
}

func TestReadyIsOnlyForTheTextThatWasSeen(t *testing.T) {
	s := liveSite(t)
	s.hold(webPentest)
	s.edit(webPentest, "summary.en", "Seen")
	seen := s.pick(webPentest)
	s.edit(webPentest, "name.en", "Typed since")
	s.refused(s.store.MarkReady(t.Context(), model.CommandLine(), seen...), "a moment ago")

	s.ok(s.try(publish.Request{Actor: model.CommandLine(), Approve: publish.Exactly(seen)}))
	s.get(webJSON).wantText("Seen").wantNoText("Typed since")
	s.wantReadiness(webPentest, model.ReadinessHeld)
}

func TestHoldStopsAPublishThatIsStillUploading(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Second thoughts")
	id := s.id(webPentest)
	hold := sync.OnceValue(func() error { return s.store.Hold(t.Context(), model.CommandLine(), id) })
	s.watch.start(func(c call, pass func() error) error {
		if c.writes() && hold() != nil {
			return hold()
		}
		return pass()
	})
	s.refused(s.tryPublish(), "marked as not ready")
	s.get(webJSON).wantNoText("Second thoughts")
	s.wantReleases(1, 1)
}

func TestRollbackHoldsADraftWhileItHasUndoneText(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Wrong summary")
	s.edit(webPentest, "name.en", "Wrong name")
	s.edit("company", "description.en", "Wrong")
	s.publish()
	s.edit("company", "description.en", "Corrected before the rollback")
	s.rollback(1)
	s.wantReadiness("company", model.ReadinessReady)

	for _, step := range []struct {
		path, text string
		want       model.Readiness
	}{
		{"body.en", "Only the body", "held"},
		{"summary.en", "Right summary", "held"},
		{"name.en", "Right name", "ready"},
		{"summary.en", "Wrong summary", "held"},
	} {
		s.edit(webPentest, step.path, step.text)
		s.wantReadiness(webPentest, step.want)
	}
	s.rollback(2)
	s.wantReadiness(webPentest, model.ReadinessReady)
}

func TestRollbackLeavesAPersonsHoldAlone(t *testing.T) {
	s := liveSite(t)
	s.publishTexts("Second")
	s.hold(webPentest)
	s.edit(webPentest, "summary.en", "Not agreed yet")
	s.rollback(1)
	s.wantReadiness(webPentest, model.ReadinessHeld)
}

func TestScheduledChangeWaitsUnlessItIsPicked(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "In a month")
	s.edit("page.about", "title.en", "Also in a month")
	s.schedule(s.user(model.Publisher), s.clock().Add(30*day))
	s.edit("company", "description.en", "Today")
	s.publish()
	s.get(webJSON).wantNoText("In a month")

	s.ok(s.publishOnly(webPentest))
	s.get(webJSON).wantText("In a month")
	s.wantReadiness(webPentest, model.ReadinessReady)
	s.wantReadiness("page.about", model.ReadinessScheduled)
	s.ok(s.publishOnly("page.about"))
	s.wantSchedules()
}

func TestTakingAScheduledChangeBackLeavesTheRestOfItsSchedule(t *testing.T) {
	t.Parallel()
	for name, takeBack := range map[string]func(*site, model.ItemID){
		"delete": func(s *site, id model.ItemID) {
			s.change(model.Deleted, model.Edit{Item: model.NewItem(id), Delete: true})
		},
		"discard": func(s *site, id model.ItemID) { s.change(model.Discarded, model.Edit{Item: s.state().Live.Item(id)}) },
		"hold":    func(s *site, _ model.ItemID) { s.hold("page.faq") },
	} {
		t.Run(name, func(t *testing.T) {
			s := liveSite(t)
			s.edit("page.faq", "title.en", "Taken back")
			s.edit(webPentest, "summary.en", "Still wanted")
			s.schedule(s.user(model.Publisher), s.clock().Add(day))
			takeBack(s, s.id("page.faq"))
			s.pass(1)
			s.get("/en/faq/").wantNoText("Taken back")
			s.get(webJSON).wantText("Still wanted")
		})
	}
}

func TestSchedulesOfOneItemRunInOrder(t *testing.T) {
	s := liveSite(t)
	author, before := s.user(model.Publisher), s.state().Live.Item(s.id(webPentest))
	schedule := func(days int) {
		s.Helper()
		at := s.clock().AddDate(0, 0, days)
		s.ok(s.publisher.Schedule(t.Context(), model.Schedule{RunAt: at, Author: author, Changes: s.pick(webPentest)}))
	}
	s.edit(webPentest, "summary.en", "Offer on")
	schedule(5)
	schedule(1) // The same text again moves it.
	s.edit(webPentest, "summary.en", "Last day")
	schedule(2)
	s.change(model.Restored, model.Edit{Item: before})
	schedule(3)
	s.wantSchedules(model.Waiting, model.Waiting, model.Waiting)

	for _, text := range []string{"Offer on", "Last day", before.Get("summary.en")} {
		s.wantReadiness(webPentest, model.ReadinessScheduled)
		s.pass(1)
		s.get(webJSON).wantText(text)
	}
	s.wantSchedules()
	s.wantReadiness(webPentest, model.ReadinessReady)
}

func TestScheduleMayLinkToAPageThatAnEarlierOnePublishes(t *testing.T) {
	s := liveSite(t)
	author := s.user(model.Publisher)
	s.add(model.KindPage, map[string]string{"id": "flaw", "title.en": "Flaw"})
	s.schedule(author, s.clock().Add(2*day))
	s.edit("page.about", "body.en", "See [the flaw](/en/flaw/).")
	linking := model.Schedule{RunAt: s.clock().Add(day), Author: author, Changes: s.pick("page.about")}
	s.refused(s.publisher.Schedule(t.Context(), linking), "/en/flaw/")
	linking.RunAt = s.clock().Add(3 * day)
	s.ok(s.publisher.Schedule(t.Context(), linking))
	s.pass(3)
	s.get("/en/about/").wantText("the flaw")
}

func TestDeletingStopsAPublishThatIsStillUploading(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Second thoughts")
	draft, err := s.store.Draft(t.Context(), s.id(webPentest))
	s.ok(err)
	deletion := model.Batch{Edits: []model.Edit{{From: draft.ID, Item: draft.Item, Delete: true}}}
	remove := sync.OnceValue(func() error { return s.store.Apply(t.Context(), model.CommandLine(), model.Deleted, deletion) })
	s.watch.start(func(c call, pass func() error) error {
		if c.writes() && remove() != nil {
			return remove()
		}
		return pass()
	})
	s.refused(s.tryPublish(), "taken back")
	s.wantReleases(1, 1)
}

func TestHoldStopsAScheduleThatIsStillBeingTried(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Second thoughts")
	change := s.state().ChangeOf(s.id(webPentest))
	hold := sync.OnceValue(func() error { return s.store.Hold(t.Context(), model.CommandLine(), change.Item) })
	s.watch.start(func(_ call, pass func() error) error {
		if err := hold(); err != nil {
			return err
		}
		return pass()
	})
	err := s.publisher.Schedule(t.Context(), model.Schedule{
		RunAt: s.store.Now().Add(time.Hour), Author: model.CommandLine(),
		Changes: []model.Change{change}, Seen: []model.Seen{{Change: change, Stamp: "ready"}},
	})
	s.refused(err, "marked as not ready")
}
