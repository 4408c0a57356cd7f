package edge

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge/edgetest"
)

const company = "/api/v1/company.json"

// flaky is a bucket that counts its reads and can be taken down.
type flaky struct {
	bucket.Bucket
	down  atomic.Bool
	reads atomic.Int64
}

func (f *flaky) Get(ctx context.Context, key string) (bucket.Object, error) {
	f.reads.Add(1)
	if f.down.Load() {
		return bucket.Object{}, errors.New("the bucket is down")
	}
	return f.Bucket.Get(ctx, key)
}

type fixture struct {
	*Edge
	t     *testing.T
	store *flaky
}

func newFixture(t *testing.T, options Options) *fixture {
	store := &flaky{Bucket: bucket.NewDirectory(t.TempDir())}
	return &fixture{New(store, options), t, store}
}

func (f *fixture) publish(site edgetest.Site) *fixture {
	f.t.Helper()
	site.Publish(f.t, f.store)
	if err := f.Refresh(f.t.Context()); err != nil {
		f.t.Fatal(err)
	}
	return f
}

func (f *fixture) overwrite(key, body string) {
	f.t.Helper()
	if err := f.store.Put(f.t.Context(), key, []byte(body), bucket.Meta{}); err != nil {
		f.t.Fatal(err)
	}
}

func blobOf(body string) release.Hash { return release.Sum([]byte(body)) }

type reply struct {
	*httptest.ResponseRecorder
	t     *testing.T
	asked string
}

func (f *fixture) get(path string, headers ...string) reply {
	return f.do(http.MethodGet, path, headers...)
}

// do takes headers as "Name: value".
func (f *fixture) do(method, path string, headers ...string) reply {
	request := httptest.NewRequest(method, path, nil)
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		request.Header.Add(name, value)
	}
	recorder := httptest.NewRecorder()
	f.ServeHTTP(recorder, request)
	return reply{recorder, f.t, method + " " + path + " " + strings.Join(headers, "; ")}
}

func (r reply) want(status int, body string) reply {
	r.t.Helper()
	if r.Code != status || r.Body.String() != body {
		r.t.Errorf("%s: got %d %.60q, want %d %.60q", r.asked, r.Code, r.Body, status, body)
	}
	return r
}

func (r reply) wantHeader(name, value string) reply {
	r.t.Helper()
	if got := strings.Join(r.Header()[name], "|"); got != value {
		r.t.Errorf("%s: %s is %q, want %q", r.asked, name, got, value)
	}
	return r
}
