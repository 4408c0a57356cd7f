package publish_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
	"github.com/imprint-cms/imprint/publish/release"
)

// failEveryWrite runs an operation once for each of its writes, failing that one. Prepare sets a
// round up, and returns the operation with the number of releases that it should make.
func (s *site) failEveryWrite(stored bool, prepare func(round int64) (operation func() error, makes int)) {
	for n := int64(1); ; n++ {
		s.watch.start(nil)
		operation, makes := prepare(n)
		before := s.live()
		releases, err := s.store.Releases(s.Context(), 0, -1)
		s.ok(err)

		s.watch.start(failWrite(n, stored))
		err = operation()
		reachedPointer := len(s.watch.seen(func(c call) bool { return c.verb == "swap" })) > 0
		s.wantWhole()
		served := string(s.pointer().Release)
		if moved := served != before.Hash; moved != (err == nil) || moved != (stored && reachedPointer) || served != s.live().Hash {
			s.Fatalf("write %d: the pointer moved: %t, the database agrees: %t, and the answer was %v", n, moved, served == s.live().Hash, err)
		}
		if err != nil {
			s.refused(err, "the live site has not changed")
		}

		s.watch.start(nil)
		s.ok(operation())
		s.wantReleases(len(releases)+makes, s.live().Number)
		if live := s.live().Hash; live == before.Hash || live != string(s.pointer().Release) {
			s.Fatalf("write %d: the retry did not take effect", n)
		}
		if reachedPointer {
			s.wantClean()
			return
		}
	}
}

func bothWays(t *testing.T, test func(s *site, stored bool)) {
	t.Parallel()
	for name, stored := range map[string]bool{"refused": false, "stored but reported as failed": true} {
		t.Run(name, func(t *testing.T) { test(liveSite(t), stored) })
	}
}

func TestPublishFailingAtEveryWrite(t *testing.T) {
	bothWays(t, func(s *site, stored bool) {
		s.failEveryWrite(stored, func(round int64) (func() error, int) {
			s.edit("page.about", "body.pl", fmt.Sprint("Wersja ", round))
			return s.tryPublish, 1
		})
	})
}

func TestRollbackFailingAtEveryWrite(t *testing.T) {
	bothWays(t, func(s *site, stored bool) {
		back := func() error { return s.tryRollback(1) }
		s.failEveryWrite(stored, func(int64) (func() error, int) {
			s.edit(webPentest, "summary.en", "A mistake")
			s.publish()
			return back, 0
		})
		// With a promise made since, a rollback has blobs and a manifest to write too.
		s.changeVersions(enableV2)
		s.failEveryWrite(stored, func(round int64) (func() error, int) {
			s.edit("page.about", "body.pl", fmt.Sprint("Błąd ", round))
			s.publish()
			s.wait(day)
			return back, 1
		})
	})
}

func TestRetryAfterAnUnknownOutcomeMakesOneRelease(t *testing.T) {
	bothWays(t, func(s *site, stored bool) {
		s.edit(webPentest, "summary.en", "In doubt")
		s.watch.start(downAtPointer(stored))
		s.refused(s.tryPublish(), "publishing again is safe")
		s.wantWhole()
		s.watch.start(nil)
		s.restart()
		s.publish()
		s.wantReleases(2, 2)
		s.get(webJSON).wantText("In doubt")
	})
}

func TestReleaseFoundLiveLaterStillReachesTheMirror(t *testing.T) {
	mirror := t.TempDir()
	s := liveSite(t, func(c *publish.Config) { c.Flags.Mirror = mirror })
	inDoubt := func(operation func() error) {
		s.watch.start(downAtPointer(true))
		s.refused(operation(), "either the old or the new release")
		s.watch.start(nil)
	}
	mirrored := func() bool {
		body, err := os.ReadFile(filepath.Join(mirror, webJSON))
		s.ok(err)
		return strings.Contains(string(body), "In doubt")
	}
	s.edit(webPentest, "summary.en", "In doubt")
	inDoubt(s.tryPublish)
	if s.tick(); !mirrored() {
		t.Error("the server found the release live, and left the plain copy behind")
	}
	inDoubt(func() error { return s.tryRollback(1) })
	if s.rollback(1); mirrored() {
		t.Error("the retried rollback left the plain copy behind")
	}
}

func TestDoubleClickMakesOneRelease(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Clicked twice")
	request := publish.Request{Actor: model.CommandLine(), Approve: publish.Exactly(s.state().Changes())}
	var clicks sync.WaitGroup
	var errs [2]error
	for i := range errs {
		clicks.Go(func() { errs[i] = s.try(request) })
	}
	clicks.Wait()
	s.ok(errors.Join(errs[:]...))
	s.wantReleases(2, 2)
}

func TestPointerWrittenMidPublishIsNotOverwritten(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Too late")
	foreign := s.pointer()
	foreign.Site = "another"
	s.watch.start(func(c call, pass func() error) error {
		if c.verb == "swap" {
			s.ok(s.bucket.Put(t.Context(), release.PointerKey, foreign.Encode(), bucket.Meta{}))
		}
		return pass()
	})
	s.refused(s.tryPublish(), "holds another site")
	if s.wantReleases(1, 1); s.pointer() != foreign {
		t.Error("the other site's pointer was replaced")
	}
}

func TestEveryQuirkyStoreTakesAPublishARollbackAndAPrune(t *testing.T) {
	t.Parallel()
	for name, server := range buckettest.Quirky(t) {
		t.Run(name, func(t *testing.T) {
			s := liveSite(t, func(c *publish.Config) {
				c.Flags, c.Getenv = publish.Flags{Bucket: server.URL, BaseURL: c.EdgeURL}, server.Getenv
			})
			s.publishTexts("Second", "Third")
			s.get(webJSON).wantText("Third")
			s.rollback(2)
			s.get(webJSON).wantText("Second").wantNoText("Third")
			if pruned := s.prune(1); pruned.Manifests != 1 {
				t.Errorf("want release 1 pruned, got %+v", pruned)
			}
			s.wantClean()
		})
	}
}
