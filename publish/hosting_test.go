package publish_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/cdn"
)

func (s *site) restartWith(flags publish.Flags) {
	s.Helper()
	s.config.Flags = flags
	s.restart()
}

func (s *site) wantHosting(want publish.Flags) {
	s.Helper()
	h, err := s.publisher.Hosting(s.Context())
	s.ok(err)
	got := publish.Flags{Bucket: h.Bucket.String(), BaseURL: h.BaseURL}
	if h.Mirror != nil {
		got.Mirror = h.Mirror.String()
	}
	if got != want {
		s.Fatalf("want hosting %+v, got %+v", want, got)
	}
}

func TestOnlyASuccessfulPublishRemembersItsFlags(t *testing.T) {
	s := liveSite(t)
	original := publish.Flags{Bucket: filepath.Join(s.dir, "bucket"), BaseURL: s.config.EdgeURL}
	moved := publish.Flags{Bucket: t.TempDir(), BaseURL: "http://localhost:8081", Mirror: t.TempDir()}

	s.restartWith(moved)
	if review := s.review(); review.Unchanged || len(review.Hosting) != 3 {
		t.Errorf("want three changes of hosting, got %v", review.Hosting)
	}
	s.watch.start(failWrite(1, false))
	s.refused(s.tryPublish(), errOutage.Error())
	s.watch.start(nil)
	s.restartWith(publish.Flags{})
	s.wantHosting(original)

	s.restartWith(moved)
	s.publish()
	s.restartWith(publish.Flags{})
	s.wantHosting(moved)
	s.serveFrom(moved.Bucket)
	s.wantWhole()
	s.get(webJSON).wantText(moved.BaseURL).wantNoText(original.BaseURL)

	s.restartWith(publish.Flags{Mirror: publish.MirrorOff})
	s.publish()
	s.restartWith(publish.Flags{})
	s.wantHosting(publish.Flags{Bucket: moved.Bucket, BaseURL: moved.BaseURL})
}

func TestClockPublishesWhereTheSiteIsLive(t *testing.T) {
	s := liveSite(t)
	elsewhere := t.TempDir()
	s.restartWith(publish.Flags{Bucket: elsewhere, BaseURL: "http://localhost:8081"})
	s.wait(300 * day)
	s.tick()
	s.wantReleases(2, 2)
	s.get(webJSON).wantNoText("localhost").wantHeader("Imprint-Release", s.live().Hash)
	if files, err := os.ReadDir(elsewhere); err != nil || len(files) > 0 {
		t.Errorf("the clock moved the site: %v, %v", files, err)
	}
}

func TestHostingThatCannotWorkIsRefusedAtStart(t *testing.T) {
	t.Parallel()
	s, shared := newSite(t), t.TempDir()
	for flags, words := range map[publish.Flags]string{
		{Bucket: shared, Mirror: shared}:                          "overlaps the bucket",
		{Bucket: shared, Mirror: filepath.Join(shared, "public")}: "overlaps the bucket",
		{Bucket: filepath.Join(shared, "own"), Mirror: shared}:    "overlaps the bucket",
		{Mirror: filepath.Join(s.dir, "backups")}:                 "overlaps the data folder",
		{BaseURL: "http://localhost/site"}:                        "with no path",
		{BaseURL: "localhost"}:                                    "starts with https://",
	} {
		_, err := publish.New(t.Context(), s.store, publish.Config{Flags: flags, EdgeURL: s.config.EdgeURL})
		s.refused(err, words)
	}
	_, err := s.publisher.Mirror(t.Context(), s.dir)
	s.refused(err, "overlaps")
	_, err = s.publisher.Mirror(t.Context(), shared)
	s.refused(err, "Publish first")
}

func TestSomeoneElsesKeysSurvivePublishMirrorAndPrune(t *testing.T) {
	mirror := t.TempDir()
	s := liveSite(t, func(c *publish.Config) { c.Flags.Mirror = mirror })
	theirs := []string{"notes.txt", "blobs/readme", "releases/plan.jsonl", "blobs/" + strings.Repeat("a", 64) + ".bak"}
	for _, key := range theirs {
		s.ok(s.bucket.Put(t.Context(), key, []byte("theirs"), bucket.Meta{}))
	}
	s.add(model.KindPage, map[string]string{"id": "offer", "title.en": "Offer"})
	s.publish()
	s.ok(os.WriteFile(filepath.Join(mirror, "en/offer/theirs.pdf"), nil, 0o600))
	s.edit("page.offer", "hidden", "true")
	s.publish()
	s.publishTexts("Later")
	if pruned := s.prune(1); pruned.Manifests != 2 {
		t.Errorf("pruned %+v", pruned)
	}

	for _, key := range theirs {
		if string(s.object(key)) != "theirs" {
			t.Errorf("%s was changed", key)
		}
	}
	_, err := os.Stat(filepath.Join(mirror, "en/offer/theirs.pdf"))
	s.ok(err)
	if _, err := os.Stat(filepath.Join(mirror, "en/offer/index.html")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the hidden page is still in the plain copy: %v", err)
	}
}

func TestFailedPurgeLeavesThePublishUnconfirmedUntilARetry(t *testing.T) {
	var broken atomic.Bool
	var lastPurge atomic.Value
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, err := io.ReadAll(r.Body); err != nil || broken.Load() {
			w.WriteHeader(http.StatusForbidden)
		} else {
			lastPurge.Store(string(body))
		}
	}))
	t.Cleanup(hook.Close)
	secret, err := cdn.ReadSecret(func(name string) string { return map[string]string{"SECRET": "shared-with-the-hook"}[name] }, "SECRET")
	if err != nil {
		t.Fatal(err)
	}
	s := liveSite(t, func(c *publish.Config) { c.CDN = cdn.Config{WebhookURL: hook.URL, WebhookSecret: secret} })
	wantPurge := func(words string) {
		t.Helper()
		if got := fmt.Sprint(lastPurge.Load()); !strings.Contains(got, words) {
			t.Errorf("want a purge of %s, got %s", words, got)
		}
	}
	s.publishTexts("Purged")
	wantPurge(webJSON)

	broken.Store(true)
	s.publishTexts("Not purged")
	s.get(webJSON).wantText("Not purged")
	s.restart()
	s.refused(s.live().Delivery.Fault, "could not be purged: The webhook")
	s.refused(s.publisher.Redeliver(t.Context()), "answered 403")
	if !s.live().Delivery.ConfirmedAt.IsZero() {
		t.Error("confirmed without a purge")
	}

	broken.Store(false)
	s.ok(s.publisher.Redeliver(t.Context()))
	wantPurge(`"everything":true`)
	if delivery := s.live().Delivery; delivery.ConfirmedAt.IsZero() || !delivery.Fault.IsZero() {
		t.Errorf("after the retry: %+v", delivery)
	}
	s.wantReleases(3, 3)
}
