package render

import (
	"cmp"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
)

// Output is a rendered release.
type Output struct {
	Manifest *release.Manifest
	// Bodies gives those that were asked for. That of an image or a file is nil: it is in the database.
	Bodies map[release.Hash]Body
	// Problems are the renderer's.
	Problems model.Problems
	// Blobs is Bodies at full length. Only Release fills it.
	Blobs map[release.Hash][]byte

	renderer *Renderer
	wanted   func(release.Hash) bool
	keys     *keys
	// pages renders them all when it is first called.
	pages func() map[*model.Page]*rendering

	mu         sync.Mutex
	remembered map[string]*rendering
}

func (r *Renderer) newOutput(wanted func(release.Hash) bool, known *Outlines) *Output {
	o := &Output{
		renderer: r, wanted: wanted, keys: r.newKeys(),
		Bodies: map[release.Hash]Body{}, remembered: map[string]*rendering{},
	}
	o.pages = sync.OnceValue(func() map[*model.Page]*rendering { return o.renderPages(known) })
	return o
}

// Release is Build for a site that is small enough to have all its bodies in memory.
func (r *Renderer) Release(at time.Time, wanted func(release.Hash) bool, known *Outlines) *Output {
	out := r.Build(at, wanted, known)
	out.Blobs = map[release.Hash][]byte{}
	for hash, body := range out.Bodies {
		out.keep(hash, body)
	}
	return out
}

// Build renders every path, on all cores, with the discovery documents dated at. It keeps the bodies that wanted
// accepts, and fills known. A page in the memory is rendered again only if its bodies are wanted.
func (r *Renderer) Build(at time.Time, wanted func(release.Hash) bool, known *Outlines) *Output {
	out := r.newOutput(wanted, known)
	out.Manifest = &release.Manifest{
		Header: release.Header{
			Format: release.Format, CreatedAt: at, BaseURL: r.input.BaseURL,
			HeaderSets: r.headerSets(), Negotiated: setNegotiated, Fallbacks: r.fallbacks(out.store),
			Promises: r.api.Ledger.Promises(), Enquiries: r.enquiries(), Readers: r.readers(),
		},
	}
	if settings := r.site.Settings; settings.Metered {
		out.Manifest.Metering = &release.Metering{Limit: settings.RequestsPerHour, WindowSeconds: api.WindowSeconds}
	}
	out.pages() // Before whatever reads their outlines.
	public := r.public(r.uses(known))
	// The checks, and a large site's sorted routes, each take as long as a large file.
	var beside sync.WaitGroup
	var pages []release.Route
	beside.Go(func() { out.Problems = r.Problems(known) })
	beside.Go(func() { pages = out.pageRoutes() })
	out.addFiles(public)
	out.addRoot()
	for from, to := range r.redirects() {
		if stored := r.files[to].of; stored == "" || public[stored] {
			out.add(redirectRoute(from, to))
		}
	}
	slices.SortFunc(out.Manifest.Routes, byPath)
	beside.Wait()
	out.Manifest.Routes = merged(pages, out.Manifest.Routes)
	return out
}

// byPath also orders a path that stands twice, as it can in a snapshot with problems.
func byPath(a, b release.Route) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Status-b.Status)
}

// merged joins two sorted lists.
func merged(long, short []release.Route) []release.Route {
	all := make([]release.Route, 0, len(long)+len(short))
	for _, route := range short {
		before, _ := slices.BinarySearchFunc(long, route, byPath)
		all = append(all, long[:before]...)
		all = append(all, route)
		long = long[before:]
	}
	return append(all, long...)
}

// Redate gives the release another time. Only the discovery documents show it.
func (o *Output) Redate(at time.Time) {
	o.Manifest.CreatedAt = at
	for i, route := range o.Manifest.Routes {
		if f, isFile := o.renderer.files[route.Path]; isFile && isDiscovery(route.Path) {
			o.Manifest.Routes[i].Blob = o.store(f.body(at))
		}
	}
	needed := o.Manifest.Blobs()
	for hash := range o.Bodies {
		if !needed[hash] {
			delete(o.Bodies, hash)
			delete(o.Blobs, hash)
		}
	}
}

func isDiscovery(path string) bool {
	return strings.HasPrefix(path, api.AliasPath+"/") && strings.HasSuffix(path, api.IndexFile)
}

func (o *Output) add(route release.Route) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.Manifest.Routes = append(o.Manifest.Routes, route)
}

func redirectRoute(from, to string) release.Route {
	response := release.Response{HeaderSet: setRedirect}
	return release.Route{Path: from, Status: http.StatusMovedPermanently, Location: to, Response: response}
}

// addRoot leads to English, which is also all that an edge does that knows nothing of Homes.
func (o *Output) addRoot() {
	homes := o.renderer.site.Page(model.HomePage).Path
	o.Manifest.Homes = map[string]string{}
	for lang, path := range homes {
		o.Manifest.Homes[string(lang)] = path
	}
	root := release.Response{HeaderSet: setRoot}
	o.add(release.Route{Path: "/", Status: http.StatusFound, Location: homes[model.English], Response: root})
}

// inParallel runs work on each element, on all cores.
func inParallel[T any](elements []T, work func(T)) {
	var workers sync.WaitGroup
	queue := make(chan T, len(elements))
	for _, element := range elements {
		queue <- element
	}
	close(queue)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for element := range queue {
				work(element)
			}
		})
	}
	workers.Wait()
}

func (o *Output) addFiles(public map[model.ItemID]bool) {
	r := o.renderer
	var largest, paths []string
	for path, f := range r.files {
		if f.fromPages != nil {
			largest = append(largest, path)
		} else if f.body != nil {
			paths = append(paths, path)
		}
	}
	for id := range public {
		if image := r.site.Image(id); image != nil {
			for _, size := range image.Files {
				paths = append(paths, image.Path(size))
			}
		} else if path := r.site.File(id).Path(); r.files[path].stored != "" {
			paths = append(paths, path)
			o.Manifest.HeaderSets[r.files[path].headerSet] = r.fileHeaders(r.files[path].uploadedAs)
		}
	}
	slices.Sort(paths)
	// The largest files go first, so that the other cores have the rest to do meanwhile.
	inParallel(append(largest, slices.Compact(paths)...), func(path string) {
		f := r.files[path]
		hash := f.stored
		switch {
		case f.fromPages != nil:
			hash = o.storeParts(f.fromPages(o))
		case f.body != nil:
			hash = o.store(f.body(o.Manifest.CreatedAt))
		default:
			o.keep(hash, nil)
		}
		response := release.Response{HeaderSet: f.headerSet, Blob: hash}
		o.add(release.Route{Path: path, Status: http.StatusOK, Asset: f.asset, Response: response})
	})
}
