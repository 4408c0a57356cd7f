package cdn_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/imprint-cms/imprint/publish/cdn"
	"github.com/imprint-cms/imprint/publish/release"
)

func confirm(ctx context.Context, baseURL string, every time.Duration) error {
	proof := release.Route{Path: "/api/index.json", Status: 200, Response: release.Response{Blob: release.Sum([]byte("new"))}}
	return cdn.Confirm(ctx, baseURL, release.Sum([]byte("release new")), &release.Manifest{Routes: []release.Route{proof}}, every)
}

func TestConfirmWaitsForTheRelease(t *testing.T) {
	for _, hasEdge := range []bool{true, false} {
		var requests atomic.Int64
		site := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.RequestURI != "/api/index.json" || r.Header.Get("Cache-Control") != "" || !strings.HasPrefix(r.UserAgent(), "Imprint") {
				t.Errorf("asked for %s with %v", r.RequestURI, r.Header)
			}
			body := "old"
			if requests.Add(1) >= 3 {
				body = "new"
			}
			if hasEdge {
				w.Header().Set(release.IDHeader, string(release.Sum([]byte("release "+body))))
				return
			}
			_, _ = io.WriteString(w, body)
		})
		if err := confirm(t.Context(), site.URL, time.Millisecond); err != nil || requests.Load() != 3 {
			t.Errorf("after %d requests: %v", requests.Load(), err)
		}
	}
}

// inMemory answers without a network, so that an hour of polling can pass on a test's own clock.
type inMemory http.HandlerFunc

func (handle inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	handle(recorder, r)
	return recorder.Result(), nil
}

func TestAnHourOfWaitingIsPoliteAndSaysWhatItSaw(t *testing.T) {
	defer func(real http.RoundTripper) { http.DefaultTransport = real }(http.DefaultTransport)
	old := release.Sum([]byte("release old"))
	for _, c := range []struct {
		status        int
		header, value string
		most          int
		want          string
	}{
		{200, release.IDHeader, string(old), 135, "still serves release " + old.Short()},
		{200, "Server", "plain", 135, "another document"},
		{403, "Server", "guarded", 135, "rules against bots"},
		{301, "Location", "https://www.example.com/", 135, "www.example.com"},
		{429, "Retry-After", "1000", 4, "429"},
		{503, "Retry-After", "Sat, 01 Jan 2000 02:00:00 GMT", 1, "503"},
	} {
		synctest.Test(t, func(t *testing.T) {
			requests := 0
			http.DefaultTransport = inMemory(func(w http.ResponseWriter, _ *http.Request) {
				requests++
				w.Header().Set(c.header, c.value)
				w.WriteHeader(c.status)
			})
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			wantError(t, confirm(ctx, "https://example.com", time.Second), c.want)
			if requests > c.most {
				t.Errorf("%d requests after %d, want at most %d", requests, c.status, c.most)
			}
		})
	}
}
