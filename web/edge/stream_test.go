package edge

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge/edgetest"
)

// counting is a streaming bucket that counts the bytes read from its blobs.
type counting struct {
	bucket.Bucket
	bucket.Reader
	bytes atomic.Int64
}

func (m *counting) Write(p []byte) (int, error) {
	m.bytes.Add(int64(len(p)))
	return len(p), nil
}

func (m *counting) Read(ctx context.Context, key string, offset int64) (bucket.Stream, error) {
	stream, err := m.Reader.Read(ctx, key, offset)
	stream.ReadCloser = struct {
		io.Reader
		io.Closer
	}{io.TeeReader(stream.ReadCloser, m), stream.ReadCloser}
	return stream, err
}

func newLargeFixture(t *testing.T) (*fixture, *counting, string) {
	site := edgetest.Site{Large: true}
	f := newFixture(t, Options{})
	counted := &counting{Bucket: f.store.Bucket, Reader: bucket.Reading(f.store.Bucket)}
	f.Edge = New(counted, Options{})
	return f.publish(site), counted, site.Body(edgetest.LargePath)
}

func TestOnlyWhatIsSentIsRead(t *testing.T) {
	f, counted, body := newLargeFixture(t)
	wantRead := func(want int) {
		t.Helper()
		if got := counted.bytes.Swap(0); got != int64(want) {
			t.Errorf("read %d bytes, want %d", got, want)
		}
	}
	for _, path := range []string{edgetest.LargePath, company} {
		f.do(http.MethodHead, path).want(200, "").wantHeader("Accept-Ranges", "bytes")
		f.get(path, "If-None-Match: *").want(304, "")
	}
	wantRead(0)
	f.get(edgetest.LargePath, "Range: bytes=5-104").want(206, body[5:105])
	wantRead(len(body) + 100)
	f.get(edgetest.LargePath, "Range: bytes=-100").want(206, body[len(body)-100:])
	wantRead(100)
	if held := heldBytes(f.blobs); held != 0 {
		t.Errorf("%d bytes are in memory", held)
	}
}

func TestADamagedLargeBlobNeverArrivesWhole(t *testing.T) {
	f, _, body := newLargeFixture(t)
	server := httptest.NewServer(f)
	defer server.Close()
	download := func(encoding string) (int, []byte, error) {
		client := &http.Client{Transport: &http.Transport{DisableCompression: encoding == "", DisableKeepAlives: true}}
		response, err := client.Get(server.URL + edgetest.LargePath)
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(response.Body)
		if response.StatusCode == http.StatusOK && response.Uncompressed != (encoding != "") {
			t.Errorf("asked for %q, and got %v", encoding, response.Header)
		}
		return response.StatusCode, got, errors.Join(err, response.Body.Close())
	}
	key := release.BlobKey(blobOf(body))
	for _, encoding := range []string{"", "gzip"} {
		f.overwrite(key, "X"+body[1:])
		if status, _, err := download(encoding); status != 200 || err == nil {
			t.Errorf("the first download got %d and %v, want a broken one", status, err)
		}
		f.get(edgetest.LargePath).want(500, edgetest.ErrorBody("/", 500))

		f.overwrite(key, body)
		if _, got, err := download(encoding); err != nil || !bytes.Equal(got, []byte(body)) {
			t.Errorf("after the repair: %d bytes, %v", len(got), err)
		}
	}
}

// failing is a bucket that goes down for good after a number of blobs.
type failing struct {
	bucket.Bucket
	blobsLeft atomic.Int64
}

func (f *failing) Get(ctx context.Context, key string) (bucket.Object, error) {
	if strings.HasPrefix(key, release.BlobPrefix) {
		f.blobsLeft.Add(-1)
	}
	if f.blobsLeft.Load() < 0 {
		return bucket.Object{}, errors.New("the bucket is down")
	}
	return f.Bucket.Get(ctx, key)
}

func TestAnOutageJustAfterAPublishLeavesOneWholeRelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, Options{})
		store := &failing{Bucket: f.store}
		f.Edge = New(store, Options{})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go f.Follow(ctx)
		wantWhole := func(site edgetest.Site) {
			t.Helper()
			time.Sleep(time.Minute)
			for _, path := range []string{company, "/en/", "/en/about/", "/en/about/index.md", "/assets/site.css", "/assets/logo.png"} {
				f.get(path).want(200, site.Body(path))
			}
		}
		first, second := edgetest.Site{Edition: "first"}, edgetest.Site{Edition: "second"}
		store.blobsLeft.Store(1000)
		first.Publish(t, f.store)
		time.Sleep(5 * time.Second)

		store.blobsLeft.Store(3)
		second.Publish(t, f.store)
		wantWhole(first)
		store.blobsLeft.Store(1000)
		time.Sleep(5 * time.Second)
		store.blobsLeft.Store(-1)
		wantWhole(second)
	})
}

// refusing is a bucket that works but for one key.
type refusing struct {
	bucket.Bucket
	key string
}

func (r refusing) Get(ctx context.Context, key string) (bucket.Object, error) {
	if key == r.key {
		return bucket.Object{}, errors.New("denied")
	}
	return r.Bucket.Get(ctx, key)
}

func TestOneUnreadableBlobDoesNotKeepAnOldReleaseUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, second := newFixture(t, Options{}), edgetest.Site{Edition: "second"}
		f.Edge = New(refusing{f.store, release.BlobKey(blobOf(second.Body("/en/")))}, Options{})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go f.Follow(ctx)
		edgetest.Site{}.Publish(t, f.store)
		time.Sleep(5 * time.Second)
		second.Publish(t, f.store)
		time.Sleep(switchPatience + 5*time.Second)
		f.get(company).want(200, second.Body(company))
	})
}

func TestWhatAnEarlierReleaseHeldGivesWay(t *testing.T) {
	c, wanted := newCache(nil, 1000), map[release.Hash]bool{}
	for _, id := range []release.Hash{"first", "second", "third"} {
		wanted[id] = true
		c.hold(&blob{hash: id, size: 400}, id)
		c.keepOnly(wanted, id)
	}
	if c.size > c.limit || c.find("third") == nil {
		t.Errorf("holds %d bytes: %v", c.size, c.byHash)
	}
}
