package mirror_test

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/mirror"
	"github.com/imprint-cms/imprint/publish/release"
)

var errCut = errors.New("cut")

// memory is a bucket that logs its changes, and fails all of them from a chosen one on.
type memory struct {
	bucket.Bucket // Nil, so that a List or a Swap fails the test.

	mu       sync.Mutex
	objects  map[string]string
	log      []string
	cutAt    int
	cutLands bool
}

func newMemory() *memory { return &memory{objects: map[string]string{}} }

func (m *memory) Get(_ context.Context, key string) (bucket.Object, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	body, found := m.objects[key]
	if !found {
		return bucket.Object{}, bucket.ErrNotFound
	}
	return bucket.Object{Body: []byte(body)}, nil
}

func (m *memory) Put(_ context.Context, key string, body []byte, _ bucket.Meta) error {
	return m.change("put "+key, func() { m.objects[key] = string(body) })
}

func (m *memory) Delete(_ context.Context, key string) error {
	return m.change("delete "+key, func() { delete(m.objects, key) })
}

func (m *memory) change(entry string, do func()) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.log = append(m.log, entry)
	cut := m.cutAt > 0 && len(m.log) >= m.cutAt
	if !cut || m.cutLands && len(m.log) == m.cutAt {
		do()
	}
	if cut {
		return errCut
	}
	return nil
}

// site is a release and the bucket with its blobs.
type site struct {
	source   *memory
	manifest *release.Manifest
}

// newSite takes each path's body, or "-> " and where it redirects.
func newSite(content map[string]string) site {
	set := func(contentType, cache string, more ...string) release.Headers {
		headers := release.Headers{"Content-Type": contentType, "Cache-Control": cache, "X-Content-Type-Options": "nosniff"}
		if len(more) > 0 {
			headers[more[0]] = more[1]
		}
		return headers
	}
	s := site{newMemory(), &release.Manifest{Header: release.Header{HeaderSets: map[string]release.Headers{
		"page":    set("text/html; charset=utf-8", "max-age=60", "Content-Security-Policy", "form-action 'none'"),
		"contact": set("text/html; charset=utf-8", "max-age=60", "Content-Security-Policy", "form-action 'self'"),
		".md":     set("text/markdown; charset=utf-8", "max-age=60"),
		".json":   set("application/json", "max-age=60", "Link", `</openapi.json>; rel="service-desc"`),
		".css":    set("text/css", "immutable"),
		"":        set("application/linkset+json", "max-age=60"),
	}}}}
	respond := func(set, body string) release.Response {
		hash := release.Sum([]byte(body))
		s.source.objects[release.BlobKey(hash)] = body
		return release.Response{HeaderSet: set, Blob: hash}
	}
	s.manifest.Fallbacks = []release.Fallback{{Prefix: "/", Status: 404, HTML: new(respond("page", "not found"))}}
	for _, address := range slices.Sorted(maps.Keys(content)) {
		name := path.Ext(address)
		if strings.HasSuffix(address, "/contact/") {
			name = "contact"
		} else if strings.HasSuffix(address, "/") {
			name = "page"
		}
		route := release.Route{Path: address, Status: 200, Response: respond(name, content[address]), Asset: name == ".css"}
		if target, redirects := strings.CutPrefix(content[address], "-> "); redirects {
			route = release.Route{Path: address, Status: 301, Location: target}
		}
		s.manifest.Routes = append(s.manifest.Routes, route)
	}
	return s
}

func firstSite() site {
	return newSite(map[string]string{
		"/": "-> /en/", "/en": "-> /en/", "/en/": "home", "/en/about": "-> /en/about/", "/en/about/": "about",
		"/en/about/index.md": "# About", "/api/index.json": "first", "/api/v1/company.json": "company",
		"/api/v1/pages.json": "about", "/assets/one.css": "one", "/.well-known/api-catalog": "catalog",
	})
}

func secondSite() site {
	return newSite(map[string]string{
		"/": "-> /en/", "/en": "-> /en/", "/en/": "home", "/en/about": "-> /en/firm/", "/en/about/": "-> /en/firm/",
		"/en/about/index.md": "-> /en/firm/index.md", "/en/firm/": "firm", "/en/firm/index.md": "# Firm",
		"/api/index.json": "second", "/api/v1/company.json": "company",
		"/api/v1/pages.json": "firm", "/assets/two.css": "two", "/.well-known/api-catalog": "catalog",
	})
}

func (s site) sync(t *testing.T, target bucket.Bucket, directory bool) mirror.Result {
	t.Helper()
	result, err := mirror.Sync(t.Context(), s.source, s.manifest, target, directory)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func read(t *testing.T, b bucket.Bucket, key string) string {
	t.Helper()
	object, err := b.Get(t.Context(), key)
	if err != nil {
		t.Fatal(err)
	}
	return string(object.Body)
}
