package bucket_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
)

func wantFailure(t *testing.T, err error, cause bucket.Cause, text string) {
	t.Helper()
	failure, ok := errors.AsType[*bucket.Error](err)
	if !ok || failure.Cause != cause || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "test-secret-key") {
		t.Errorf("got %v, want cause %s with %q", err, cause, text)
	}
}

func TestWrongSettingsNameTheirFix(t *testing.T) {
	t.Parallel()
	real := buckettest.StartS3(t)
	try := func(url string, env ...string) error {
		server := buckettest.Server{URL: url, Env: append(env, real.Env...)}
		return bucket.Probe(t.Context(), server.Open(t)).Err()
	}
	wantFailure(t, try(real.URL, "AWS_SECRET_ACCESS_KEY=wrong"), bucket.BadKeys, "check AWS_ACCESS_KEY_ID")
	wantFailure(t, try(real.URL, "AWS_ACCESS_KEY_ID=wrong"), bucket.BadKeys, "check AWS_ACCESS_KEY_ID")
	wantFailure(t, try(strings.Replace(real.URL, "imprint", "other", 1)), bucket.NoBucket, "create the bucket")
	wantFailure(t, try(strings.Replace(real.URL, "us-east-1", "eu-west-1", 1)), bucket.WrongRegion, "region=")
	_, err := bucket.Open(t.Context(), parse(t, real.URL), func(string) string { return "" })
	wantFailure(t, err, bucket.BadKeys, "set AWS_ACCESS_KEY_ID")
	real.Stop()
	wantFailure(t, try(real.URL), bucket.Unreachable, "refused")
}

func TestOnlyPassingFaultsAreRetried(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		status   int
		code     string
		cause    bucket.Cause
		requests int64
	}{
		{403, "AccessDenied", bucket.Denied, 1},
		{403, "RequestTimeTooSkewed", bucket.ClockSkew, 1},
		{301, "PermanentRedirect", bucket.WrongRegion, 1},
		{404, "", bucket.NoBucket, 1},
		{507, "", bucket.DiskFull, 1},
		{503, "SlowDown", bucket.Busy, 6},
	} {
		var requests atomic.Int64
		b := buckettest.StartFake(t, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			requests.Add(1)
			buckettest.Refuse(w, c.status, c.code, "you sent test-secret-key")
		}).Open(t)
		_, err := b.Get(t.Context(), "live.json")
		wantFailure(t, err, c.cause, c.code)
		if requests.Load() != c.requests {
			t.Errorf("%d %s: %d requests, want %d", c.status, c.code, requests.Load(), c.requests)
		}
	}
}

func TestSwapWhoseAnswerIsLostDoesNotConflictWithItself(t *testing.T) {
	var writes atomic.Int64
	b := buckettest.StartFake(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.Method == http.MethodPut {
			writes.Add(1)
			store.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		store.ServeHTTP(w, r)
	}).Open(t)
	must(t, b.Swap(t.Context(), "live.json", []byte("ours"), bucket.Meta{}, ""))
	wantBody(t, b, "live.json", "ours")
	if writes.Load() != 1 {
		t.Errorf("wrote %d times", writes.Load())
	}
}

func TestSwapIsOneReadAndOneWrite(t *testing.T) {
	var requests atomic.Int64
	b := buckettest.StartFake(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		requests.Add(1)
		store.ServeHTTP(w, r)
	}).Open(t)
	requests.Store(0)
	must(t, b.Swap(t.Context(), "live.json", []byte("ours"), bucket.Meta{}, ""))
	if requests.Load() != 2 {
		t.Errorf("made %d requests", requests.Load())
	}
}

func TestSwapLosesToAWriteBetweenItsReadAndItsOwn(t *testing.T) {
	var rival atomic.Pointer[bucket.Bucket]
	server := buckettest.StartFake(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.Header.Get("If-Match") != "" {
			if err := (*rival.Load()).Put(r.Context(), "live.json", []byte("theirs"), bucket.Meta{}); err != nil {
				t.Error(err)
			}
		}
		store.ServeHTTP(w, r)
	})
	rival.Store(new(server.Open(t)))
	b := server.Open(t)
	put(t, b, "live.json", "start")
	if err := b.Swap(t.Context(), "live.json", []byte("ours"), bucket.Meta{}, wantBody(t, b, "live.json", "start")); !errors.Is(err, bucket.ErrConflict) {
		t.Errorf("got %v", err)
	}
	wantBody(t, b, "live.json", "theirs")
}

func TestProbeNamesTheStepThatFailed(t *testing.T) {
	b := buckettest.StartFake(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.URL.Query().Has("list-type") {
			buckettest.Refuse(w, http.StatusForbidden, "AccessDenied", "")
			return
		}
		store.ServeHTTP(w, r)
	}).Open(t)
	result := bucket.Probe(t.Context(), b)
	wantFailure(t, result.Err(), bucket.Denied, "s3:ListBucket")
	for _, step := range result.Steps {
		if (step.Err != nil) != (step.Name == bucket.StepList) {
			t.Errorf("%s: %v", step.Name, step.Err)
		}
	}
}

func TestPrefixesKeepSitesApart(t *testing.T) {
	server := buckettest.StartS3(t)
	neighbour := buckettest.Server{URL: server.URLFor("site2"), Env: server.Env}
	put(t, neighbour.Open(t), "theirs", "")
	meta := bucket.Meta{ContentType: "text/css", CacheControl: "max-age=60"}
	must(t, server.Open(t).Put(t.Context(), "ours", nil, meta))
	wantKeys(t, server.Open(t), "", "ours")
	if got := server.Meta(t, "ours"); got != meta {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkS3Put(b *testing.B) {
	store, body := buckettest.StartS3(b).Open(b), make([]byte, 4096)
	b.ReportAllocs()
	for b.Loop() {
		if err := store.Put(b.Context(), "blobs/one", body, bucket.Meta{}); err != nil {
			b.Fatal(err)
		}
	}
}
