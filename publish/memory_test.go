package publish_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

func (s *site) renderings(store *db.Store) map[string]string {
	s.Helper()
	stored := map[string]string{}
	s.ok(store.EachRendering(s.Context(), func(name string, data []byte) { stored[name] = string(data) }))
	return stored
}

func TestTheStoredMemoryFollowsTheLiveRelease(t *testing.T) {
	s := liveSite(t)
	about, faq, before := string(s.id("page.about")), string(s.id("page.faq")), s.renderings(s.store)
	s.ok(s.store.KeepRenderings(t.Context(), map[string][]byte{"unused": {1}}))
	s.restart()
	s.edit("page.about", "body.en", "Not yet public")
	if _, err := s.publisher.Review(t.Context(), model.CommandLine(), s.state().Changes()); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(s.renderings(s.store)[about], "Not yet public") {
		t.Error("a review stored what it rendered")
	}
	s.publish()
	after := s.renderings(s.store)
	if !strings.Contains(after[about], "Not yet public") || after[faq] != before[faq] || after[faq] == "" {
		t.Error("the memory does not hold the edited page beside the others")
	}
	if got, want := slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(before)); !slices.Equal(got, want) {
		t.Errorf("the memory holds %v, not %v", got, want)
	}
	s.wantClean()
}

func TestTheMemoryCanBeLostAndIsLeftOutOfBackups(t *testing.T) {
	s := liveSite(t)
	restored := t.TempDir()
	s.ok(s.store.Backup(t.Context(), filepath.Join(restored, db.FileName)))
	copied, err := db.Open(t.Context(), restored, db.Options{})
	s.ok(err)
	defer func() { s.ok(copied.Close()) }()
	if held := s.renderings(copied); len(held) > 0 {
		t.Errorf("the backup holds %d renderings", len(held))
	}

	before := s.renderings(s.store)
	s.ok(s.store.DropRenderingsExcept(t.Context(), nil))
	s.restart()
	if result := s.publish(); !result.Unchanged {
		t.Errorf("without the memory, a publish changed %v", result.Difference)
	}
	if !maps.Equal(s.renderings(s.store), before) {
		t.Error("a publish with nothing to do did not fill the memory again")
	}
}

func TestCheckFindsAPageThatAColdRenderWouldNotGive(t *testing.T) {
	s := liveSite(t)
	s.upgradeThatChanges("/en/about/")
	s.wantClean()
	s.config.Build = "first"
	s.restart()
	if damage := s.damage(); !strings.Contains(damage, "not what its content renders to") || !strings.Contains(damage, "/en/about/") {
		t.Errorf("check says %q", damage)
	}
	if left := s.repair(); len(left.Damage) > 0 {
		t.Errorf("a repair leaves %v", left.Damage)
	}
	s.wantReleases(3, 3)
}
