package bucket_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
)

func TestDirectory(t *testing.T) {
	suite(t, bucket.NewDirectory(filepath.Join(t.TempDir(), "not", "yet")), true)
}

func TestS3(t *testing.T) {
	t.Parallel()
	suite(t, buckettest.StartS3(t).Open(t), true)
}

func TestQuirkyStores(t *testing.T) {
	t.Parallel()
	for name, server := range buckettest.Quirky(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			suite(t, server.Open(t), !strings.HasSuffix(name, "conditions"))
		})
	}
}

func suite(t *testing.T, b bucket.Bucket, conditional bool) {
	// These need the bucket empty. Each subtest keeps to keys of its own.
	wantKeys(t, b, "")
	wantMissing(t, b, "live.json")
	must(t, b.Delete(t.Context(), "never/written"))
	result := bucket.Probe(t.Context(), b)
	if result.Err() != nil || len(result.Steps) != 5 || result.Conditional != conditional {
		t.Errorf("got %+v, want five good steps and Conditional %t", result, conditional)
	}
	wantKeys(t, b, "")

	t.Run("round trip", func(t *testing.T) { testRoundTrip(t, b) })
	t.Run("streams", func(t *testing.T) { testStreams(t, b) })
	t.Run("list", func(t *testing.T) { testList(t, b) })
	t.Run("swap", func(t *testing.T) { testSwap(t, b) })
	t.Run("one swap wins", func(t *testing.T) { testOneSwapWins(t, b) })
	t.Run("unclean keys", func(t *testing.T) {
		for _, key := range []string{"", ".", "../out", "/root", "a//b", "a/", `a\b`} {
			if err := b.Put(t.Context(), key, nil, bucket.Meta{}); err == nil {
				t.Errorf("wrote %q", key)
			}
		}
	})
	t.Run("cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := b.Put(ctx, "late", nil, bucket.Meta{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		wantMissing(t, b, "late")
	})
}

func testRoundTrip(t *testing.T, b bucket.Bucket) {
	for _, key := range []string{"plain", "deep/er/żółć +&%20.txt", ".well-known/api-catalog"} {
		var last string
		for _, body := range []string{"", "\x00\xff", strings.Repeat("long ", 20_000)} {
			put(t, b, key, body)
			version := wantBody(t, b, key, body)
			if version == "" || version == last {
				t.Errorf("%s has version %q after %q", key, version, last)
			}
			last = version
		}
		wantKeys(t, b, key, key)
		must(t, b.Delete(t.Context(), key))
		wantMissing(t, b, key)
	}
}

func testList(t *testing.T, b bucket.Bucket) {
	keys := []string{"list/a-b", "list/a/1", "list/a/2", "list/a/deep/3", "list/a0", "list/b", "list/c", "listing"}
	var writers sync.WaitGroup
	for _, key := range keys {
		writers.Go(func() {
			if err := b.Put(t.Context(), key, []byte(key), bucket.Meta{}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	wantKeys(t, b, "list", keys...)
	wantKeys(t, b, "list/", keys[:7]...)
	wantKeys(t, b, "list/a", keys[:5]...)
	wantKeys(t, b, "list/a/", keys[1:4]...)
	wantKeys(t, b, "list/none/")
	wantMissing(t, b, "list/a")
	wantMissing(t, b, "list/b/under")
}

func testSwap(t *testing.T, b bucket.Bucket) {
	swap := func(body, version string, want error) {
		t.Helper()
		if err := b.Swap(t.Context(), "live.json", []byte(body), bucket.Meta{}, version); !errors.Is(err, want) {
			t.Fatalf("swap to %s: got %v, want %v", body, err, want)
		}
	}
	swap("one", "", nil)
	first := wantBody(t, b, "live.json", "one")
	swap("again", "", bucket.ErrConflict)
	swap("two", first, nil)
	swap("stale", first, bucket.ErrConflict)
	second := wantBody(t, b, "live.json", "two")
	must(t, b.Delete(t.Context(), "live.json"))
	swap("gone", second, bucket.ErrConflict)
	wantMissing(t, b, "live.json")
}

// testOneSwapWins races eight writers, spread over the handles given.
func testOneSwapWins(t *testing.T, handles ...bucket.Bucket) {
	put(t, handles[0], "raced", "start")
	version := wantBody(t, handles[0], "raced", "start")
	var winner atomic.Pointer[string]
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			body := fmt.Sprint("writer ", i)
			err := handles[i%len(handles)].Swap(t.Context(), "raced", []byte(body), bucket.Meta{}, version)
			if err == nil && winner.Swap(&body) != nil {
				t.Error("two swaps won")
			} else if err != nil && !errors.Is(err, bucket.ErrConflict) {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if winner.Load() == nil {
		t.Fatal("no swap won")
	}
	wantBody(t, handles[0], "raced", *winner.Load())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, b bucket.Bucket, key, body string) {
	t.Helper()
	must(t, b.Put(t.Context(), key, []byte(body), bucket.Meta{}))
}

func wantBody(t *testing.T, b bucket.Bucket, key, want string) (version string) {
	t.Helper()
	object, err := b.Get(t.Context(), key)
	if err != nil || string(object.Body) != want {
		t.Fatalf("%s holds %.40q (%v), want %.40q", key, object.Body, err, want)
	}
	return object.Version
}

func wantMissing(t *testing.T, b bucket.Bucket, key string) {
	t.Helper()
	if _, err := b.Get(t.Context(), key); !errors.Is(err, bucket.ErrNotFound) {
		t.Errorf("%s: got %v, want ErrNotFound", key, err)
	}
}

func wantKeys(t *testing.T, b bucket.Bucket, prefix string, want ...string) {
	t.Helper()
	if got, err := b.List(t.Context(), prefix); err != nil || !slices.Equal(got, want) {
		t.Errorf("under %q: got %q (%v), want %q", prefix, got, err, want)
	}
}
