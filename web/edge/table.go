package edge

import (
	"maps"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/imprint-cms/imprint/publish/release"
)

// table is a manifest laid out so that answering a request allocates next to nothing.
type table struct {
	id       release.Hash
	idValue  []string
	manifest *release.Manifest
	routes   map[string]*release.Route
	sets     map[string][]header
	// readers is nil while they are not counted.
	readers *readerNames
	// held is set once its blobs are in memory, as far as they fit.
	held atomic.Bool
}

type header struct {
	name  string
	value []string
}

func newTable(id release.Hash, m *release.Manifest) *table {
	t := &table{
		id: id, idValue: []string{string(id)}, manifest: m, readers: newReaderNames(m.Readers),
		routes: make(map[string]*release.Route, len(m.Routes)),
		sets:   make(map[string][]header, len(m.HeaderSets)),
	}
	for i := range m.Routes {
		t.routes[m.Routes[i].Path] = &m.Routes[i]
	}
	for setName, set := range m.HeaderSets {
		for name, value := range set {
			t.sets[setName] = append(t.sets[setName], header{http.CanonicalHeaderKey(name), []string{value}})
		}
	}
	return t
}

func (t *table) setHeaders(h http.Header, response release.Response) {
	for _, shared := range t.sets[response.HeaderSet] {
		h[shared.name] = shared.value
	}
	if response.Link != "" {
		h["Link"] = []string{release.JoinLinks(response.Link, h.Get("Link"))}
	}
	h[release.IDHeader] = t.idValue
}

// blobs lists the release's blobs, the most needed first: the error pages, then the routes in
// order, which puts /api and /assets near the front, and images last.
func (t *table) blobs() []release.Hash {
	seen := (&release.Manifest{Header: t.manifest.Header}).Blobs()
	documents := slices.Collect(maps.Keys(seen))
	var images []release.Hash
	for _, route := range t.manifest.Routes {
		switch {
		case route.Blob == "" || seen[route.Blob]:
		case compressible(t.manifest.HeaderSets[route.HeaderSet]["Content-Type"]):
			documents = append(documents, route.Blob)
		default:
			images = append(images, route.Blob)
		}
		seen[route.Blob] = true
	}
	return append(documents, images...)
}
