package publish_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
	"github.com/imprint-cms/imprint/publish/release"
)

func down(call, func() error) error { return errOutage }

// runUntil does the server's own work until something has happened.
func (s *site) runUntil(what string, happened func() bool) {
	s.Helper()
	ctx, stop := context.WithTimeout(s.Context(), time.Minute)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { s.publisher.Run(ctx) })
	for !happened() {
		if time.Sleep(10 * time.Millisecond); ctx.Err() != nil {
			s.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (s *site) failingSchedule() {
	s.Helper()
	s.edit(webPentest, "summary.en", "Scheduled")
	s.schedule(s.user(model.Publisher), s.clock().Add(day))
	s.wait(day)
	s.watch.start(down)
	s.refused(s.publisher.Tick(s.Context()), errOutage.Error())
	s.refused(s.wantSchedules(model.Waiting)[0].Fault, errOutage.Error())
}

func TestAScheduleOutlastsAnOutageAndARestart(t *testing.T) {
	s := liveSite(t)
	s.failingSchedule()
	if retry := s.publisher.Retry(publish.Schedules); !retry.Failing() || !retry.Next.After(retry.Since) {
		t.Errorf("got %+v", retry)
	}
	s.restart()
	s.wait(23 * time.Hour)
	s.refused(s.publisher.Tick(t.Context()), errOutage.Error())
	s.watch.start(nil)
	s.tick()
	s.wantSchedules()
	s.get(webJSON).wantText("Scheduled")
	if s.publisher.Retry(publish.Schedules).Failing() {
		t.Error("the fault outlived its cause")
	}
}

func TestAScheduleGivesUpAfterADay(t *testing.T) {
	s := liveSite(t)
	s.failingSchedule()
	s.wait(day)
	s.tick()
	s.watch.start(nil)
	s.tick()
	s.refused(s.wantSchedules(model.Failed)[0].Fault, "tried for a day")
	s.get(webJSON).wantNoText("Scheduled")
	s.wantReadiness(webPentest, model.ReadinessHeld)
}

func TestPausesDoubleUpToTheLongest(t *testing.T) {
	var retry model.Retry
	now := time.Now()
	for _, want := range []time.Duration{5, 5, 10, 20, 40, 60, 60} {
		retry = retry.After(model.Verbatim("down"), now, time.Minute)
		if pause := retry.Next.Sub(now); pause != want*time.Second {
			t.Fatalf("paused for %v, want %d s", pause, want)
		}
		now = retry.Next
	}
}

func TestAFailedMirrorCatchesUpByItself(t *testing.T) {
	mirror := filepath.Join(t.TempDir(), "mirror")
	s := liveSite(t, func(c *publish.Config) { c.Flags.Mirror = mirror })
	s.ok(os.RemoveAll(mirror))
	s.ok(os.WriteFile(mirror, nil, 0o600))
	s.publishTexts("Late in the plain copy")
	s.runUntil("the plain copy has caught up", func() bool {
		if s.publisher.Retry(publish.Delivery).Failing() {
			_ = os.Remove(mirror) // It is gone after the first time, or a folder by then.
		}
		return !s.live().Delivery.ConfirmedAt.IsZero()
	})
	document, err := os.ReadFile(filepath.Join(mirror, webJSON))
	if err != nil || !strings.Contains(string(document), "Late in the plain copy") {
		t.Errorf("got %.100q, %v", document, err)
	}
}

func TestAReleaseThatLandedUnheardOfStillReachesTheMirror(t *testing.T) {
	mirror := t.TempDir()
	s := liveSite(t, func(c *publish.Config) { c.Flags.Mirror = mirror })
	s.edit(webPentest, "summary.en", "Landed late")
	s.watch.start(downAtPointer(true))
	s.refused(s.tryPublish(), "unknown")
	s.watch.start(nil)
	s.ok(s.publisher.Reconcile(t.Context()))
	s.runUntil("it is confirmed", func() bool { return !s.live().Delivery.ConfirmedAt.IsZero() })
	document, err := os.ReadFile(filepath.Join(mirror, webJSON))
	if err != nil || !strings.Contains(string(document), "Landed late") {
		t.Errorf("got %.100q, %v", document, err)
	}
}

// onS3 has the demo live in a store behind a quirk, with both on the real time.
func onS3(t *testing.T, quirk buckettest.Quirk) *site {
	t.Parallel()
	server := buckettest.StartFake(t, quirk)
	s := newSite(t, func(c *publish.Config) {
		c.Flags, c.Getenv = publish.Flags{Bucket: server.URL, BaseURL: c.EdgeURL}, server.Getenv
	})
	s.now.Store(time.Now().Unix())
	s.publish()
	return s
}

func TestAWriteThatTimedOutIsUnknownUntilTheStoreSays(t *testing.T) {
	var timingOut atomic.Bool
	var late atomic.Value
	s := onS3(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if !timingOut.Load() || r.Method != http.MethodPut || !strings.HasSuffix(r.URL.Path, release.PointerKey) {
			store.ServeHTTP(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		again := httptest.NewRequest(r.Method, r.URL.String(), strings.NewReader(string(body)))
		again.Header = r.Header
		late.Store(func() { store.ServeHTTP(httptest.NewRecorder(), again) })
		buckettest.Refuse(w, http.StatusGatewayTimeout, "GatewayTimeout", "")
	})
	wantDoubt := func(unknown, missed bool) {
		t.Helper()
		s.tick()
		doubt, err := s.store.Doubt(t.Context())
		if s.ok(err); doubt.Since.IsZero() == unknown || doubt.Missed != missed {
			t.Fatalf("got %+v", doubt)
		}
	}
	timingOut.Store(true)
	s.edit(webPentest, "summary.en", "Late")
	err := s.tryPublish()
	s.refused(err, "the outcome is unknown")
	if strings.Contains(err.Error(), "has not changed") {
		t.Errorf("got %v", err)
	}
	wantDoubt(true, false)
	s.wait(3 * time.Minute)
	wantDoubt(true, true)

	late.Load().(func())()
	wantDoubt(false, false)
	s.wantReleases(2, 2)
	s.get(webJSON).wantText("Late")
}
