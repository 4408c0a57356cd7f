package publish_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

func (s *site) damage() string {
	s.Helper()
	report, err := s.publisher.Check(s.Context(), nil)
	s.ok(err)
	return strings.Join(report.Damage, "\n")
}

func (s *site) wantClean() {
	s.Helper()
	if damage := s.damage(); damage != "" {
		s.Fatal(damage)
	}
}

func (s *site) repair() publish.Report {
	s.Helper()
	report, err := s.publisher.Repair(s.Context(), model.CommandLine(), nil)
	s.ok(err)
	return report
}

func (s *site) prune(keep int) publish.Pruned {
	s.Helper()
	pruned, err := s.publisher.Prune(s.Context(), keep, publish.Request{Actor: model.CommandLine()})
	s.ok(err)
	return pruned
}

func (s *site) blobKey(path string) string {
	s.Helper()
	route, _ := s.manifest().Route(path)
	return release.BlobKey(route.Blob)
}

func (s *site) put(key string, body []byte) {
	s.Helper()
	s.ok(s.bucket.Put(s.Context(), key, body, bucket.Meta{}))
}

// upgradeThatChanges makes a release as an earlier Imprint would have, with other bytes at one
// path, and then restarts as a later build.
func (s *site) upgradeThatChanges(path string) {
	s.Helper()
	live, manifest, pointer, body := s.live(), s.manifest(), s.pointer(), []byte("as an earlier build wrote it")
	manifest.Routes[slices.IndexFunc(manifest.Routes, func(r release.Route) bool { return r.Path == path })].Blob = release.Sum(body)
	stored, id := manifest.Encode()
	s.put(release.BlobKey(release.Sum(body)), body)
	s.put(release.ManifestKey(id), stored)
	ledger, err := s.store.ReleaseLedger(s.Context(), live)
	s.ok(err)
	live.Row, live.Hash, pointer.Release = 0, string(id), id
	pointer.Sequence++
	_, err = s.store.Intend(s.Context(), db.Intent{Release: live, Snapshot: s.state().Live, Ledger: ledger, Sequence: pointer.Sequence})
	s.ok(err)
	s.put(release.PointerKey, pointer.Encode())
	s.config.Build = "second"
	s.restart()
	s.tick()
}

func TestDamagedBucketsGetTheirVerdicts(t *testing.T) {
	s := liveSite(t)
	oldManifest, oldBlob := release.ManifestKey(s.pointer().Release), s.blobKey(webJSON)
	// A ledger with a retired service, a notice and a redirect must render the same again too.
	s.edit("service.mobile-pentest", "hidden", "true")
	s.edit("page.about", "slug.pl", "firma")
	s.edit(webPentest, "summary.en", "Second")
	s.deprecateV1("2027-08-01")
	liveManifest, liveBlob, live := release.ManifestKey(s.pointer().Release), s.blobKey(webJSON), s.live().Hash
	s.wait(30 * day)
	s.wantClean()

	for _, test := range []struct {
		key          string
		removed      bool
		check, prune string
	}{
		{liveBlob, true, "is missing (live at /api/", ""},
		{liveBlob, false, "does not match its hash (live at /api/", ""},
		{oldBlob, false, "does not match its hash", ""},
		{liveManifest, true, "is missing", "Nothing was deleted"},
		{liveManifest, false, "does not match its hash", "Nothing was deleted"},
		{oldManifest, false, "does not match its hash", "Nothing was deleted"},
		{release.PointerKey, true, "is missing", "check --repair"},
		{release.PointerKey, false, "is damaged", "check --repair"},
	} {
		if s.put(test.key, []byte("rot")); test.removed {
			s.ok(s.bucket.Delete(t.Context(), test.key))
		}
		s.watch.start(nil)
		if got := s.damage(); !strings.HasPrefix(got, test.key) || !strings.Contains(got, test.check) || strings.Contains(got, "\n") {
			t.Errorf("%s: want one fault that says %q, got %q", test.key, test.check, got)
		}
		if _, err := s.publisher.Prune(t.Context(), 1, publish.Request{Actor: model.CommandLine()}); test.prune != "" {
			s.refused(err, test.prune)
		} else {
			s.ok(err)
		}
		if writes := s.watch.writes(); len(writes) > 0 {
			t.Errorf("%s: check and prune wrote %v", test.key, writes)
		}
		if report := s.repair(); len(report.Damage) > 0 || len(report.Repairs) != 1 || string(s.pointer().Release) != live {
			t.Errorf("%s: want the same release repaired, got %q with %q left", test.key, report.Repairs, report.Damage)
		}
		s.wantWhole()
	}
	s.wantReleases(2, 2)
}

func TestRepairRefillsAnEmptiedBucketWithoutTheDrafts(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Only a draft")
	for _, key := range s.keys("") {
		s.ok(s.bucket.Delete(t.Context(), key))
	}
	s.repair()
	s.wantClean()
	s.wantReleases(1, 1)
	s.get(webJSON).wantText("web-pentest").wantNoText("Only a draft")
}

func TestRepairAfterAnUpgradeIsANewRelease(t *testing.T) {
	s := liveSite(t)
	s.upgradeThatChanges("/robots.txt")
	s.ok(s.bucket.Delete(t.Context(), s.blobKey("/robots.txt")))
	if report := s.repair(); !strings.Contains(strings.Join(report.Repairs, "\n"), "now release 3") {
		t.Errorf("got %q", report.Repairs)
	}
	s.wantReleases(3, 3)
	s.wantWhole()
}

func TestPruneKeepsTheNewestTheLiveThePreviousAndTheUnknown(t *testing.T) {
	s := liveSite(t)
	unknown := s.manifest()
	unknown.CreatedAt = unknown.CreatedAt.Add(-day)
	stored, unknownID := unknown.Encode()
	s.put(release.ManifestKey(unknownID), stored)
	s.publishTexts("Second", "Third", "Fourth", "Fifth")
	s.rollback(3)
	s.rollback(2)

	s.watch.start(nil)
	planned, err := s.publisher.Prune(t.Context(), 1, publish.Request{Actor: model.CommandLine(), DryRun: true})
	if s.ok(err); len(s.watch.writes()) > 0 {
		t.Errorf("the dry run wrote %v", s.watch.writes())
	}
	pruned := s.prune(1)
	deleted := s.watch.writes()
	if pruned != planned || pruned.Blobs == 0 || len(deleted) != 2+pruned.Blobs || slices.ContainsFunc(deleted[2:], isManifest) {
		t.Errorf("planned %+v, pruned %+v; want two manifests, then blobs, in %v", planned, pruned, deleted)
	}
	want := []string{release.ManifestKey(unknownID)}
	for _, number := range []int{2, 3, 5} {
		kept, err := s.store.Release(t.Context(), number)
		s.ok(err)
		want = append(want, release.ManifestKey(release.Hash(kept.Hash)))
	}
	if slices.Sort(want); !slices.Equal(s.keys(release.ManifestPrefix), want) {
		t.Errorf("want %v, got %v", want, s.keys(release.ManifestPrefix))
	}
	s.wantClean()

	s.wantNote(s.rollback(4), "no longer whole")
	s.get(webJSON).wantText("Fourth")
}

func TestPruneCutShortLeavesNoDamage(t *testing.T) {
	s := liveSite(t)
	s.publishTexts("Second", "Third", "Fourth")
	for range 3 {
		s.watch.start(failWrite(2, false))
		_, err := s.publisher.Prune(t.Context(), 1, publish.Request{Actor: model.CommandLine()})
		s.refused(err, errOutage.Error())
		if s.wantClean(); len(s.watch.seen(func(c call) bool { return c.writes() && isBlob(c) })) > 0 {
			break // Cut among the manifests, and now among the blobs.
		}
	}
}

func TestPruneKeepsAReleaseWhosePointerMayStillLand(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Delayed")
	var delayed func() error
	s.watch.start(func(c call, pass func() error) error {
		if c.verb == "swap" {
			delayed = pass
			return errOutage
		}
		return pass()
	})
	s.refused(s.tryPublish(), errOutage.Error())
	s.prune(1)

	s.ok(delayed())
	s.wantWhole()
	s.tick()
	s.wantReleases(2, 2)
}
