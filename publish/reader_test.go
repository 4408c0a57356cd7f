package publish_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge"
)

// answer is what a reader got from the edge.
type answer struct {
	t    *testing.T
	path string
	*httptest.ResponseRecorder
}

// get asks the edge, once it has followed the pointer. Headers come as pairs of name and value.
func (s *site) get(path string, headers ...string) answer {
	s.Helper()
	s.ok(s.edge.Refresh(s.Context()))
	return s.ask(s.edge, path, headers...)
}

func (s *site) ask(e *edge.Edge, path string, headers ...string) answer {
	request := httptest.NewRequestWithContext(s.Context(), http.MethodGet, path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	got := answer{s.T, path, httptest.NewRecorder()}
	e.ServeHTTP(got, request)
	return got
}

func (a answer) wantStatus(status int) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("%s: want status %d, got %d: %.300s", a.path, status, a.Code, a.Body)
	}
	return a
}

func (a answer) wantText(text string) answer {
	a.t.Helper()
	if !strings.Contains(a.Body.String(), text) {
		a.t.Fatalf("%s (%d) lacks %q: %.1500s", a.path, a.Code, text, a.Body)
	}
	return a
}

func (a answer) wantNoText(text string) answer {
	a.t.Helper()
	if strings.Contains(a.Body.String(), text) {
		a.t.Fatalf("%s holds %q", a.path, text)
	}
	return a
}

// wantHeader with an empty value wants the header absent.
func (a answer) wantHeader(name, value string) answer {
	a.t.Helper()
	var got string
	for sent, values := range a.Header() { // The edge spells RateLimit as the spec does, which Get would miss.
		if strings.EqualFold(sent, name) {
			got = strings.Join(values, ", ")
		}
	}
	if got != value {
		a.t.Fatalf("%s: want %s %q, got %q", a.path, name, value, got)
	}
	return a
}

func (a answer) wantRedirect(to string) {
	a.t.Helper()
	a.wantStatus(http.StatusMovedPermanently).wantHeader("Location", to)
}

func (s *site) object(key string) []byte {
	s.Helper()
	object, err := s.bucket.Get(s.Context(), key)
	s.ok(err)
	return object.Body
}

func (s *site) keys(prefix string) []string {
	s.Helper()
	keys, err := s.bucket.List(s.Context(), prefix)
	s.ok(err)
	return keys
}

func (s *site) pointer() release.Pointer {
	s.Helper()
	pointer, err := release.ParsePointer(s.object(release.PointerKey))
	s.ok(err)
	return pointer
}

func (s *site) manifest() *release.Manifest {
	s.Helper()
	id := s.pointer().Release
	manifest, err := release.ParseManifest(id, s.object(release.ManifestKey(id)))
	s.ok(err)
	return manifest
}

// wantWhole reads every path through a new edge, whose empty cache can hide no missing blob.
func (s *site) wantWhole() {
	s.Helper()
	cold, id := edge.New(s.bucket, edge.Options{}), s.pointer().Release
	s.ok(cold.Refresh(s.Context()))
	for _, route := range s.manifest().Routes {
		s.ask(cold, route.Path).wantStatus(route.Status).wantHeader(release.IDHeader, string(id))
	}
}
