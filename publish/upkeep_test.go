package publish_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

func TestTheDailyPruneKeepsThirtyReleasesAndADay(t *testing.T) {
	s := liveSite(t)
	wantAfterPrune := func(manifests int) {
		t.Helper()
		s.ok(s.publisher.PruneDaily(t.Context()))
		if got := len(s.keys(release.ManifestPrefix)); got != manifests {
			t.Fatalf("the bucket has %d releases, want %d", got, manifests)
		}
	}
	for i := range publish.DailyKeep + 1 {
		s.publishTexts("Edition " + strconv.Itoa(i))
	}
	wantAfterPrune(32)
	before, err := s.publisher.BucketBytes(t.Context())
	s.ok(err)

	s.wait(2 * day)
	s.forbidden(s.publisher.ChooseDailyPrune(t.Context(), s.user(model.Publisher), false))
	s.ok(s.publisher.ChooseDailyPrune(t.Context(), model.CommandLine(), false))
	wantAfterPrune(32)
	s.ok(s.publisher.ChooseDailyPrune(t.Context(), model.CommandLine(), true))
	s.wait(2 * year)
	s.refused(s.publisher.PruneDaily(t.Context()), "clock")
	s.wait(-2 * year)
	wantAfterPrune(30)
	if after, _ := s.publisher.BucketBytes(t.Context()); after >= before || after == 0 {
		t.Errorf("the bucket went from %d bytes to %d", before, after)
	}

	s.watch.start(down)
	wantAfterPrune(30) // Not again today.
	s.watch.start(nil)
	s.rollback(2)
	s.wantWhole()
	s.get(webJSON).wantText("Edition 0")
}

func TestPruneSparesWhatAnotherPublisherIsUploading(t *testing.T) {
	s := liveSite(t, func(c *publish.Config) { c.WrapBucket = nil })
	route, _ := s.manifest().Route(webJSON)
	s.publishTexts("Second", "Third")
	upload := func(body []byte, at time.Time) string {
		key := release.BlobKey(release.Sum(body))
		s.ok(s.bucket.Put(t.Context(), key, body, bucket.Meta{}))
		s.ok(os.Chtimes(filepath.Join(s.dir, "bucket", key), at, at))
		return key
	}
	spared := map[string]bool{
		upload([]byte("no manifest names this yet"), time.Now().Add(-time.Hour)):         true,
		upload(s.object(release.BlobKey(route.Blob)), time.Now().Add(time.Minute)):       true,
		upload([]byte("left by a publish that failed long ago"), time.Now().Add(-2*day)): false,
	}
	if pruned := s.prune(1); pruned.Manifests != 1 || pruned.Blobs < 2 {
		t.Errorf("pruned %+v", pruned)
	}
	for key, want := range spared {
		if _, err := s.bucket.Get(t.Context(), key); (err == nil) != want {
			t.Errorf("%s: %v, want it spared: %t", key, err, want)
		}
	}
}

func TestARollbackReadsOnlyWhatTheLiveReleaseLacks(t *testing.T) {
	s := liveSite(t)
	s.edit("page.about", "body.pl", "Nowa treść.")
	s.publish()
	s.restart()
	s.watch.start(nil)
	s.rollback(1)
	if calls := s.watch.seen(func(call) bool { return true }); len(calls) > 17 { // S3 adds three to the swap.
		t.Errorf("%d requests: %v", len(calls), calls)
	}
}

func TestTheServerNoticesAReleaseThatIsNotItsOwn(t *testing.T) {
	s := liveSite(t)
	foreign := s.pointer()
	foreign.Sequence++
	s.ok(s.bucket.Put(t.Context(), release.PointerKey, foreign.Encode(), bucket.Meta{}))
	s.runUntil("it is noticed", func() bool { return !s.publisher.Estranged().IsZero() })
	s.ok(s.try(publish.Request{Actor: model.CommandLine(), TakeOver: true}))
	if said := s.publisher.Estranged(); !said.IsZero() {
		t.Errorf("after a take-over: %v", said)
	}
}
