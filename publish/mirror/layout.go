package mirror

import (
	"cmp"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// stage orders the uploads: a file goes up after those that it refers to.
type stage int

const (
	assets stage = iota
	documents
	indexes
	// proof is the discovery document, by which a publish is confirmed.
	proof
)

const (
	indexName    = "index.html"
	notFoundKey  = "404.html"
	headersKey   = "_headers"
	redirectsKey = "_redirects"
)

type file struct {
	key  string
	hash release.Hash
	// body is nil when the bytes are a blob in the source.
	body  []byte
	meta  bucket.Meta
	stage stage
}

func (f file) fingerprint() string {
	return string(release.Sum(fmt.Appendf(nil, "%s\n%s\n%s", f.hash, f.meta.ContentType, f.meta.CacheControl))[:32])
}

// layout is a release as plain files.
type layout struct {
	manifest  *release.Manifest
	directory bool
	files     map[string]file
	paths     tree
	// rewrites holds the keys of the routes that could not have their own path.
	rewrites map[string]string
}

func layOut(m *release.Manifest, directory bool) *layout {
	l := &layout{
		manifest: m, directory: directory, paths: newTree(directory), files: map[string]file{},
		rewrites: map[string]string{},
	}
	for _, reserved := range []string{StateKey, headersKey, redirectsKey} {
		l.paths.add(reserved)
	}
	// Backwards, a folder's files come before a file of the folder's name.
	for _, route := range slices.Backward(m.Routes) {
		if route.Status == http.StatusOK {
			l.addRoute(route)
		}
	}
	if fallback, found := m.Fallback("/", http.StatusNotFound); found && fallback.HTML != nil && l.vacant(notFoundKey) {
		l.add(l.fileFor(notFoundKey, *fallback.HTML, documents))
	}
	for _, route := range slices.Backward(m.Routes) {
		if moved(route) {
			l.addRefreshPage(route)
		}
	}
	if directory {
		l.add(generated(headersKey, headersFile(m), bucket.Meta{}))
		l.add(generated(redirectsKey, redirectsFile(m, l.rewrites), bucket.Meta{}))
	}
	return l
}

func (l *layout) addRoute(route release.Route) {
	key := strings.TrimPrefix(route.Path, "/")
	if strings.HasSuffix(route.Path, "/") {
		key += indexName
	}
	// No disk, and not every store, can hold a file and a folder of one name.
	if l.paths.has(key) {
		page := key + "/" + indexName
		if l.vacant(page) && strings.HasPrefix(l.manifest.HeaderSets[route.HeaderSet]["Content-Type"], "text/html") {
			key = page
		} else {
			key += ".file"
			l.rewrites[route.Path] = key
		}
	}
	l.add(l.fileFor(key, route.Response, stageOf(route)))
}

var discoveryNames = []string{"index.json", "pages.json", "services.json", "versions.json"}

func stageOf(route release.Route) stage {
	folder, name := path.Split(route.Path)
	switch {
	case route.Asset:
		return assets
	case route.Path == "/api/index.json":
		return proof
	case folder == "/", folder == "/.well-known/", slices.Contains(discoveryNames, name):
		return indexes
	}
	return documents
}

// moved leaves out the redirects that add a final slash, which hosts make by themselves.
func moved(route release.Route) bool {
	return route.Location != "" && route.Location != route.Path+"/" && route.Location != escapePath(route.Path)+"/"
}

const refreshPage = `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url=%[1]s">
<link rel="canonical" href="%[1]s">
<title>%[1]s</title>
<a href="%[1]s">%[1]s</a>
`

// addRefreshPage stands in for a redirect, at a path where a browser expects a page.
func (l *layout) addRefreshPage(route release.Route) {
	key := strings.TrimPrefix(route.Path, "/")
	switch path.Ext(key) {
	case "":
		key = strings.TrimPrefix(strings.TrimSuffix(route.Path, "/")+"/"+indexName, "/")
	case ".html", ".htm":
	default:
		return
	}
	if l.vacant(key) {
		l.add(generated(key, fmt.Sprintf(refreshPage, html.EscapeString(route.Location)), bucket.Meta{
			ContentType:  "text/html; charset=utf-8",
			CacheControl: l.manifest.HeaderSets[route.HeaderSet]["Cache-Control"],
		}))
	}
}

// vacant also refuses names that some disk would, since staff type the paths of redirects.
func (l *layout) vacant(key string) bool {
	const longestName = 255
	tooLong := slices.ContainsFunc(strings.Split(key, "/"), func(name string) bool { return len(name) > longestName })
	if l.directory && deviceName.MatchString(key) {
		return false
	}
	return fs.ValidPath(key) && !tooLong && !strings.ContainsAny(key, "\\:*?\"<>|\x00") && !l.paths.clashes(key)
}

func (l *layout) fileFor(key string, response release.Response, at stage) file {
	set := l.manifest.HeaderSets[response.HeaderSet]
	f := file{key: key, hash: response.Blob}
	if response.Blob == "" {
		f = generated(key, response.Body, bucket.Meta{})
	}
	f.stage = at
	f.meta = bucket.Meta{ContentType: set["Content-Type"], CacheControl: set["Cache-Control"]}
	return f
}

func generated(key, text string, meta bucket.Meta) file {
	body := append([]byte{}, text...)
	return file{key: key, hash: release.Sum(body), body: body, meta: meta, stage: indexes}
}

func (l *layout) add(f file) {
	if l.directory {
		f.meta = bucket.Meta{} // A changed header then rewrites _headers alone.
	}
	l.files[f.key] = f
	l.paths.add(f.key)
}

func (l *layout) sorted() []file {
	return slices.SortedFunc(maps.Values(l.files), func(a, b file) int { return cmp.Compare(a.key, b.key) })
}
