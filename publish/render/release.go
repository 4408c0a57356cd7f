package render

import (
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
	// Blobs holds the bodies that were asked for. That of an image or a file is nil: it is in the database.
	Blobs map[release.Hash][]byte

	renderer *Renderer
	wanted   func(release.Hash) bool
	mu       sync.Mutex
}

// Release renders every path, on all cores, with the discovery documents dated at. It keeps the
// blobs that wanted accepts, so a large site with one edit needs little memory, and it fills known.
func (r *Renderer) Release(at time.Time, wanted func(release.Hash) bool, known *Outlines) *Output {
	out := &Output{renderer: r, wanted: wanted, Blobs: map[release.Hash][]byte{}}
	out.Manifest = &release.Manifest{
		Header: release.Header{
			Format: release.Format, CreatedAt: at, BaseURL: r.input.BaseURL, HeaderSets: r.headerSets(), Negotiated: setNegotiated,
			Fallbacks: r.fallbacks(out.store), Promises: r.api.Ledger.Promises(), Enquiries: r.enquiries(), Readers: r.readers(),
		},
		Routes: make([]release.Route, 0, 4*len(r.pages)+len(r.files)),
	}
	if settings := r.site.Settings; settings.Metered {
		out.Manifest.Metering = &release.Metering{Limit: settings.RequestsPerHour, WindowSeconds: api.WindowSeconds}
	}
	contents := out.addPages(known)
	public := r.public(r.uses(known))
	out.addFiles(contents, public)
	out.addRoot()
	for from, to := range r.redirects() {
		if stored := r.files[to].of; stored == "" || public[stored] {
			out.addRedirect(from, http.StatusMovedPermanently, to)
		}
	}
	slices.SortFunc(out.Manifest.Routes, func(a, b release.Route) int { return strings.Compare(a.Path, b.Path) })
	return out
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
	for hash := range o.Blobs {
		if !needed[hash] {
			delete(o.Blobs, hash)
		}
	}
}

func isDiscovery(path string) bool {
	return strings.HasPrefix(path, api.AliasPath+"/") && strings.HasSuffix(path, api.IndexFile)
}

func (o *Output) store(body []byte) release.Hash {
	hash := release.Sum(body)
	o.keep(hash, body)
	return hash
}

func (o *Output) keep(hash release.Hash, body []byte) {
	if o.wanted(hash) {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.Blobs[hash] = body
	}
}

func (o *Output) add(routes ...release.Route) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.Manifest.Routes = append(o.Manifest.Routes, routes...)
}

func (o *Output) addRedirect(from string, status int, to string) {
	o.add(release.Route{Path: from, Status: status, Location: to, Response: release.Response{HeaderSet: setRedirect}})
}

// addRoot leads to English, which is also all that an edge does that knows nothing of Homes.
func (o *Output) addRoot() {
	homes := o.renderer.site.Page(model.HomePage).Path
	o.Manifest.Homes = map[string]string{}
	for lang, path := range homes {
		o.Manifest.Homes[string(lang)] = path
	}
	o.add(release.Route{Path: "/", Status: http.StatusFound, Location: homes[model.English], Response: release.Response{HeaderSet: setRoot}})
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

// addPages returns each page's own part of its mirror, in the order of llms-full.txt.
func (o *Output) addPages(known *Outlines) [][]byte {
	r := o.renderer
	refs := r.pageRefs()
	contents, place := make([][]byte, len(refs)), make(map[pageRef]int, len(refs))
	for i, ref := range refs {
		place[ref] = i
	}
	inParallel(r.site.Pages, func(page *model.Page) {
		revision := r.revision(page.Item)
		outline := newOutline(revision.Item, page)
		for _, lang := range page.Langs() {
			ref := pageRef{page, lang}
			view, err := r.view(ref)
			outline.add(revision.Item, view, err)
			if i, hasPath := place[ref]; hasPath {
				var mirror []byte
				mirror, contents[i] = view.Mirror()
				o.addPage(ref, o.store(view.HTML()), o.store(mirror))
			}
		}
		remembered(known, revision, page, func() Outline { return outline })
	})
	return contents
}

func (o *Output) addPage(ref pageRef, page, mirror release.Hash) {
	path, baseURL, set := ref.path(), o.renderer.input.BaseURL, setHTML
	if ref.page.Item == model.ContactPage {
		set = setContact
	}
	asMarkdown := release.Response{HeaderSet: setMarkdown, Blob: mirror, Link: link(baseURL+path, "canonical", "")}
	o.add(
		release.Route{
			Path: path, Status: http.StatusOK, Markdown: path + api.MirrorName,
			Response: release.Response{HeaderSet: set, Blob: page, Link: link(baseURL+path+api.MirrorName, "alternate", "text/markdown")},
		},
		release.Route{Path: path + api.MirrorName, Status: http.StatusOK, Response: asMarkdown},
		release.Route{Path: shortMirror(path), Status: http.StatusOK, Response: asMarkdown},
	)
	o.addRedirect(strings.TrimSuffix(path, "/"), http.StatusMovedPermanently, path)
}

func (o *Output) addFiles(contents [][]byte, public map[model.ItemID]bool) {
	r := o.renderer
	var largest, paths []string
	for path, f := range r.files {
		if f.digests != nil {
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
		case f.digests != nil:
			hash = o.store(f.digests(contents))
		case f.body != nil:
			hash = o.store(f.body(o.Manifest.CreatedAt))
		default:
			o.keep(hash, nil)
		}
		o.add(release.Route{Path: path, Status: http.StatusOK, Asset: f.asset, Response: release.Response{HeaderSet: f.headerSet, Blob: hash}})
	})
}
