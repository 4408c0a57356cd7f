package edge

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge/edgetest"
)

const healthy = `{"status":"ok"}` + "\n"

func TestBeforeTheFirstPublish(t *testing.T) {
	f := newFixture(t, Options{})
	if err := f.Refresh(t.Context()); !errors.Is(err, ErrNotPublished) {
		t.Errorf("got %v", err)
	}
	f.get(company).want(500, unpublishedBody).wantHeader("Cache-Control", "no-store")
	f.get(release.HealthPath).want(200, healthy)
	f.get(release.ReadyPath).want(503, unpublishedBody)
	f.publish(edgetest.Site{}).get(release.ReadyPath).want(200, healthy).wantHeader("Cache-Control", "no-store")
}

func TestDamagedBlobIsNeverServedOrKept(t *testing.T) {
	site := edgetest.Site{}
	f := newFixture(t, Options{}).publish(site)
	key := release.BlobKey(blobOf(site.Body(company)))
	f.overwrite(key, "rot")
	f.get(company).want(500, edgetest.ErrorBody("/api/v1/", 500)).wantHeader("Cache-Control", "no-store").wantHeader("Etag", "")
	f.overwrite(key, site.Body(company))
	f.get(company).want(200, site.Body(company))
}

func TestLastGoodReleaseOutlastsADamagedOne(t *testing.T) {
	first := edgetest.Site{Edition: "first"}
	f := newFixture(t, Options{}).publish(first)
	_, id := edgetest.Site{Edition: "second"}.Publish(t, f.store)
	for _, damage := range [][2]string{{release.ManifestKey(id), "{}\n"}, {release.PointerKey, "{"}, {release.PointerKey, `{"format":2}`}} {
		f.overwrite(damage[0], damage[1])
		if f.Refresh(t.Context()) == nil {
			t.Errorf("accepted %q", damage)
		}
		f.get(company).want(200, first.Body(company))
	}
}

func TestFollowsThePointerAndOutlastsAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, Options{})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go f.Follow(ctx)
		for _, site := range []edgetest.Site{{Edition: "first"}, {Edition: "second"}} {
			f.store.down.Store(false)
			_, id := site.Publish(t, f.store)
			time.Sleep(5 * time.Second)
			f.store.down.Store(true)
			time.Sleep(time.Minute)
			// Nobody asked for this path while the bucket was up.
			f.get(company).want(200, site.Body(company)).wantHeader(release.IDHeader, string(id))
			f.get(release.ReadyPath).want(200, healthy)
		}
	})
}

func TestUnreadBlobIsAJSONErrorWhileTheBucketIsDown(t *testing.T) {
	f := newFixture(t, Options{}).publish(edgetest.Site{})
	f.store.down.Store(true)
	f.get("/en/").want(500, edgetest.ErrorBody("/", 500))
	f.get("/api/none").want(404, edgetest.ErrorBody("/api/", 404))
}

func TestBlobIsReadOnceForManyClients(t *testing.T) {
	site := edgetest.Site{}
	f := newFixture(t, Options{}).publish(site)
	f.store.reads.Store(0)
	var clients sync.WaitGroup
	for range 50 {
		clients.Go(func() { f.get(company).want(200, site.Body(company)) })
	}
	clients.Wait()
	if reads := f.store.reads.Load(); reads != 1 {
		t.Errorf("%d reads", reads)
	}
}

func TestCacheStaysWithinItsLimit(t *testing.T) {
	for _, limit := range []int{1, 3000} {
		f := newFixture(t, Options{CacheBytes: limit}).publish(edgetest.Site{})
		for _, route := range f.live.Load().manifest.Routes {
			if route.Blob == "" {
				continue
			}
			b, err := f.blobs.get(t.Context(), route.Blob)
			if err != nil {
				t.Fatal(err)
			}
			f.blobs.encoded(b, "gzip")
			if held := heldBytes(f.blobs); held > limit || limit > 1 && held == 0 {
				t.Fatalf("holds %d bytes with a limit of %d", held, limit)
			}
		}
		if f.publish(edgetest.Site{Edition: "next"}); heldBytes(f.blobs) != 0 || f.blobs.size != 0 {
			t.Error("kept the blobs of a past release")
		}
	}
}

func heldBytes(c *cache) (total int) {
	for _, b := range c.byHash {
		total += len(b.plain.body) + len(b.gzip.form.body) + len(b.brotli.form.body)
	}
	return total
}
