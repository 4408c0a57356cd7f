package publish_test

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

func (s *site) takeOver() publish.Result {
	s.Helper()
	request := everything(model.CommandLine())
	request.TakeOver = true
	result, err := s.publisher.Publish(s.Context(), request)
	s.ok(err)
	return result
}

// backUp returns a function that restores the backup.
func (s *site) backUp() (restore func()) {
	s.Helper()
	file := filepath.Join(s.TempDir(), "backup.db")
	s.ok(s.store.Backup(s.Context(), file))
	return func() {
		s.Helper()
		s.ok(s.store.Close())
		_, err := db.Restore(s.Context(), s.dir, file, s.clock())
		s.ok(err)
		s.open()
	}
}

func TestTakeOverAfterARestoreKeepsThePromisesMadeSince(t *testing.T) {
	s := liveSite(t)
	restore := s.backUp()
	s.addService("red-team")
	s.deprecateV1("2027-08-01")
	announced := s.clock()
	s.wait(100 * day)
	restore()

	s.refused(s.tryPublish(), "after a restore")
	result := s.takeOver()
	if len(result.Warnings) != 1 || result.Warnings[0].Item.Key() != "service.red-team" {
		t.Errorf("want a warning that names the service it retires, got %v", result.Warnings)
	}
	s.wantNotice(s.get(webJSON), announced, "2027-08-01")
	s.get("/api/v1/index.json").wantText("1.1.0")
	s.get("/api/v2/services.json").wantNoText("red-team")
	s.wantNotice(s.get("/api/v2/services/red-team.json").wantStatus(http.StatusOK), s.clock(), "2027-10-09")
	if !s.publish().Unchanged {
		t.Error("the drafts disagree with what was taken over")
	}
}

func TestAnotherSitesBucketIsLeftAloneUntilTakenOver(t *testing.T) {
	dir := t.TempDir()
	shared := func(c *publish.Config) { c.Flags.Bucket = dir }
	first := liveSite(t, shared)
	first.deprecateV1("2027-08-01")
	second := newSite(t, shared)
	second.edit("company", "name", "Second Company")

	second.refused(second.tryPublish(), "holds another site")
	second.refused(second.review().Obstacle, "holds another site")
	if writes := second.watch.writes(); len(writes) > 0 {
		t.Errorf("wrote %v", writes)
	}

	second.takeOver()
	second.wantNotice(second.get("/api/v1/company.json").wantText("Second Company"), first.clock(), "2027-08-01")
	first.wait(300 * day)
	first.refused(first.publisher.Tick(t.Context()), "holds another site")
	first.refused(first.publisher.ClockFault(), "holds another site")
	first.get("/api/v1/company.json").wantText("Second Company")
}

func TestNothingIsPublishedByTheClockAfterARestore(t *testing.T) {
	s := liveSite(t)
	s.deprecateV1("2027-08-01")
	s.edit(webPentest, "summary.en", "Scheduled")
	s.schedule(s.user(model.Publisher), s.clock().Add(day))
	s.backUp()()

	s.wait(300 * day)
	s.tick()
	s.wantReleases(2, 2)
	s.wantSchedules()
	s.get(webJSON).wantStatus(http.StatusOK).wantNoText("Scheduled")

	s.publish()
	s.get(webJSON).wantStatus(http.StatusNotFound)
	s.wait(300 * day)
	s.tick()
	s.wantReleases(4, 4)
}
