package publish_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

func TestInvariant1PublishWritesBlobsThenManifestThenPointer(t *testing.T) {
	s := liveSite(t)
	before := s.keys("")
	s.edit(webPentest, "summary.en", "Retest within 60 days")
	s.watch.start(func(c call, pass func() error) error {
		if c.verb == "swap" { // The last moment at which a cut must leave the old release.
			s.wantWhole()
			s.get(webJSON).wantNoText("60 days")
		}
		return pass()
	})
	s.publish()

	writes := s.watch.writes()
	blobs, last := writes[:len(writes)-2], writes[len(writes)-2:]
	if len(blobs) == 0 || slices.ContainsFunc(blobs, func(c call) bool { return c.verb != "put" || !isBlob(c) }) ||
		!slices.Equal(last, []call{{"put", release.ManifestKey(s.pointer().Release)}, {"swap", release.PointerKey}}) {
		t.Errorf("want blobs, the manifest, then the pointer; got %v", writes)
	}
	after := s.keys("")
	if gone := slices.DeleteFunc(before, func(key string) bool { return slices.Contains(after, key) }); len(gone) > 0 {
		t.Errorf("the publish deleted %v", gone)
	}
	s.wantWhole()
	s.get(webJSON).wantText("60 days")
}

func TestInvariant2EdgeReadsOnlyTheBucket(t *testing.T) {
	s := liveSite(t, func(c *publish.Config) { c.Flags.Bucket = t.TempDir() })
	s.ok(s.store.Close())
	s.ok(os.RemoveAll(s.dir))

	s.wantWhole()
	s.get("/api/v1/services.json").wantText("web-pentest")
	s.get("/api/v1/services/none.json").wantStatus(http.StatusNotFound).wantText("resource_not_found")
}

func TestInvariant3RenderingIsPureAndTimeAloneIsNoChange(t *testing.T) {
	s := liveSite(t)
	live := s.live()
	again := render.New(render.Input{Snapshot: s.state().Live, BaseURL: live.BaseURL, Now: live.PublishedAt}).
		Release(live.PublishedAt, func(release.Hash) bool { return false }, &render.Outlines{})
	if _, id := again.Manifest.Encode(); string(id) != live.Hash {
		t.Errorf("the same input rendered as %s and as %s", live.Hash, id)
	}

	s.watch.start(nil)
	for _, between := range []func(){
		func() { s.wait(30 * day) },
		s.restart,
		func() { s.edit("settings", "timeZone", "Europe/Lisbon") }, // No published byte shows it.
	} {
		between()
		if !s.publish().Unchanged {
			t.Error("a publish found a change")
		}
	}
	s.wantReleases(1, 1)
	if writes, left := s.watch.writes(), s.state().Changes(); len(writes)+len(left) > 0 {
		t.Errorf("want no write and nothing left to publish, got %v and %v", writes, left)
	}
}

func TestInvariant4PublishAppliesExactlyTheApprovedList(t *testing.T) {
	s := liveSite(t)
	approve := func() publish.Request {
		return publish.Request{Actor: model.CommandLine(), Approve: publish.Exactly(s.state().Changes())}
	}
	s.edit(webPentest, "summary.en", "Overtaken")
	overtaken := approve()
	s.edit(webPentest, "summary.en", "Reviewed")
	reviewed := approve()
	s.edit(webPentest, "summary.en", "Typed after the review")
	s.edit("company", "name", "Never reviewed")
	s.ok(s.try(reviewed))
	s.get(webJSON).wantText("Reviewed").wantNoText("Typed after")
	s.get("/api/v1/company.json").wantNoText("Never reviewed")

	s.refused(s.try(overtaken), "published again")

	s.edit("company", "identifiers.taxID", "1234563219")
	if _, blocked := errors.AsType[publish.Blocked](s.try(approve())); !blocked {
		t.Error("an approved list was not checked for problems")
	}
	s.wantReleases(2, 2)
}

func TestInvariant5PointerIsTheTruth(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Landed unseen")
	s.watch.start(downAtPointer(true))
	s.refused(s.tryPublish(), "either the old or the new release")
	s.wantReleases(1, 1)
	s.watch.start(nil)
	s.restart()
	s.tick()
	s.wantReleases(2, 2)

	// The same site, but a write that this database never intended.
	foreign := s.pointer()
	foreign.Sequence++
	s.ok(s.bucket.Put(t.Context(), release.PointerKey, foreign.Encode(), bucket.Meta{}))
	s.edit(webPentest, "summary.en", "After the take-over")
	for name, run := range s.lockedOperations(t.Context()) {
		if _, stranger := errors.AsType[*publish.Stranger](run()); !stranger {
			t.Errorf("%s did not stop at a stranger's pointer", name)
		}
	}
	if writes := s.watch.writes(); len(writes) > 0 {
		t.Errorf("wrote under a stranger's pointer: %v", writes)
	}
	s.takeOver()
	s.get(webJSON).wantText("After the take-over")
}

func (s *site) lockedOperations(ctx context.Context) map[string]func() error {
	request := everything(model.CommandLine())
	return map[string]func() error{
		"publish":  func() error { _, err := s.publisher.Publish(ctx, request); return err },
		"rollback": func() error { _, err := s.publisher.Rollback(ctx, 1, request); return err },
		"repair":   func() error { _, err := s.publisher.Repair(ctx, request.Actor, nil); return err },
		"prune":    func() error { _, err := s.publisher.Prune(ctx, 1, request); return err },
	}
}

func TestInvariant6OneOperationAtATimeAndAKilledHolderFreesTheLock(t *testing.T) {
	const holderVariable = "IMPRINT_TEST_LOCK_HOLDER"
	if dir := os.Getenv(holderVariable); dir != "" {
		publishUntilKilled(t, dir)
		return
	}
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Published by the survivor")
	holder := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	holder.Env = append(os.Environ(), holderVariable+"="+s.dir)
	_, err := holder.StdinPipe()
	s.ok(err)
	output, err := holder.StdoutPipe()
	s.ok(err)
	s.ok(holder.Start())
	if line, err := bufio.NewReader(output).ReadString('\n'); line != "holding\n" {
		t.Fatalf("the other process said %q: %v", line, err)
	}

	s.watch.start(nil)
	s.publisher.SetLockWait(200 * time.Millisecond)
	operations := s.lockedOperations(t.Context())
	ended := make(chan error)
	for _, run := range operations {
		go func() { ended <- run() }()
	}
	for range operations {
		s.refused(<-ended, "still running")
	}
	if calls := s.watch.seen(func(call) bool { return true }); len(calls) > 0 {
		t.Errorf("used the bucket without the lock: %v", calls)
	}

	s.ok(holder.Process.Kill())
	s.refused(holder.Wait(), "")
	s.publisher.SetLockWait(time.Minute)
	s.wantWhole()
	s.publish()
	s.wantReleases(2, 2)
	s.get(webJSON).wantText("Published by the survivor")
}

// publishUntilKilled stops just before the pointer, with the lock held and its intent recorded.
func publishUntilKilled(t *testing.T, dir string) {
	s := &site{T: t, dir: dir, watch: &watcher{}}
	s.setClock("2027-01-01T12:00:30Z")
	s.config = publish.Config{EdgeURL: "http://127.0.0.1:8081", WrapBucket: s.watch.wrap}
	s.watch.start(func(c call, pass func() error) error {
		if c.verb != "swap" {
			return pass()
		}
		fmt.Println("holding")
		_, err := io.Copy(io.Discard, os.Stdin)
		return errors.Join(errOutage, err)
	})
	s.open()
	s.publish()
}

func TestInvariant7RollbackMovesThePointerOrKeepsTodaysPromises(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "A mistake")
	s.publish()
	s.watch.start(nil)
	result := s.rollback(1)
	if writes := s.watch.writes(); !slices.Equal(writes, []call{{"swap", release.PointerKey}}) || len(result.Notes) > 0 {
		t.Errorf("want one write and no note, got %v and %v", writes, result.Notes)
	}
	s.wantReleases(2, 1)
	s.get(webJSON).wantNoText("A mistake")

	s.addService("red-team")
	s.publish()
	s.get(webJSON).wantNoText("A mistake")
	result = s.rollback(1)
	s.wantReleases(4, 4)
	s.wantNote(result, "as a new release")
	s.get("/api/v1/services.json").wantNoText("red-team")
	s.get("/api/v1/services/red-team.json").wantStatus(http.StatusOK)

	if draft := s.state().Drafts.Item(s.id(webPentest)); draft.Get("summary.en") != "A mistake" || !s.publish().Unchanged {
		t.Error("want the drafts as they were, and held back")
	}
}
