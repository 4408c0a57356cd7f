// Package edgetest builds a small release that uses every feature of a manifest, for testing edges.
package edgetest

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// Site chooses among the releases.
type Site struct {
	// Edition appears in every document, so that two releases can be told apart.
	Edition    string
	Metering   *release.Metering
	Deprecated bool
	// Large adds LargePath.
	Large bool
}

// LargePath is a text that is too large for either edge to keep.
const LargePath = "/llms-full.txt"

// Body is what the site serves for a path. It is long enough to be compressed.
func (s Site) Body(path string) string {
	line := fmt.Sprintf("%s at %s, żółć\n", s.Edition, path)
	if path == LargePath {
		return strings.Repeat(line, 8<<20/len(line)+1)
	}
	return strings.Repeat(line, 20)
}

// Publish makes the site live in a bucket.
func (s Site) Publish(t testing.TB, b bucket.Bucket) (*release.Manifest, release.Hash) {
	t.Helper()
	put := func(key string, body []byte) {
		if err := b.Put(t.Context(), key, body, bucket.Meta{}); err != nil {
			t.Fatal(err)
		}
	}
	store := func(set, path string) release.Response {
		body := []byte(s.Body(path))
		put(release.BlobKey(release.Sum(body)), body)
		return release.Response{HeaderSet: set, Blob: release.Sum(body)}
	}
	m := &release.Manifest{
		Header: release.Header{
			Format: release.Format, HeaderSets: s.headerSets(), Negotiated: "negotiated", Metering: s.Metering,
			Fallbacks: fallbacks(store),
			Homes:     map[string]string{"en": "/en/", "pl": "/pl/"},
		},
		Routes: s.routes(store),
	}
	data, id := m.Encode()
	put(release.ManifestKey(id), data)
	put(release.PointerKey, release.Pointer{Format: release.Format, Site: "test", Sequence: 1, Release: id}.Encode())
	return m, id
}

func (s Site) routes(store func(set, path string) release.Response) []release.Route {
	var all []release.Route
	// The last two sort one way as UTF-8 and the other way as UTF-16.
	for _, page := range []string{"/en/", "/en/about/", "/pl/żółć/", `/en/a "b"/`, "/en/\uFF21/", "/en/\U0001F600/"} {
		html, markdown := store("page", page), store("markdown", page+"index.md")
		html.Link, markdown.Link = `<index.md>; rel="alternate"`, `<./>; rel="canonical"`
		all = append(all,
			release.Route{Path: page, Status: http.StatusOK, Response: html, Markdown: page + "index.md"},
			release.Route{Path: page + "index.md", Status: http.StatusOK, Response: markdown})
	}
	company, redirect := store("v1", "/api/v1/company.json"), release.Response{HeaderSet: "redirect"}
	css, logo := store("css", "/assets/site.css"), store("image", "/assets/logo.png")
	const moved = http.StatusMovedPermanently
	all = append(all,
		release.Route{Path: "/", Status: http.StatusFound, Response: redirect, Location: "/en/"},
		release.Route{Path: "/en/about", Status: moved, Response: redirect, Location: "/en/about/"},
		release.Route{Path: "/old/", Status: moved, Response: redirect, Location: "/en/?from=old#top"},
		release.Route{Path: "/api/v1/company.json", Status: http.StatusOK, Response: company},
		release.Route{Path: "/api/company.json", Status: http.StatusOK, Response: company},
		release.Route{Path: "/assets/site.css", Status: http.StatusOK, Response: css, Asset: true},
		release.Route{Path: "/assets/logo.png", Status: http.StatusOK, Response: logo, Asset: true})
	if s.Large {
		all = append(all, release.Route{Path: LargePath, Status: http.StatusOK, Response: store("markdown", LargePath)})
	}
	slices.SortFunc(all, func(a, b release.Route) int { return strings.Compare(a.Path, b.Path) })
	return all
}

func fallbacks(store func(set, path string) release.Response) []release.Fallback {
	failures := []int{
		http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusTooManyRequests, http.StatusInternalServerError,
	}
	var all []release.Fallback
	for _, prefix := range []string{"/", "/api/v1/", "/api/"} {
		options := release.Response{HeaderSet: "options"}
		all = append(all, release.Fallback{Prefix: prefix, Status: http.StatusNoContent, Default: options})
		for _, status := range failures {
			failure := release.Response{HeaderSet: "error", Body: ErrorBody(prefix, status)}
			f := release.Fallback{Prefix: prefix, Status: status, Default: failure}
			if prefix == "/" && status == http.StatusNotFound {
				f.HTML, f.Markdown = new(store("page", "404.html")), new(store("negotiated", "404.md"))
			}
			all = append(all, f)
		}
	}
	return all
}

// ErrorBody is the JSON error for the paths under a prefix.
func ErrorBody(prefix string, status int) string {
	return fmt.Sprintf(`{"error":{"status":%d,"under":%q,"hint":"żółć"}}`, status, prefix)
}

func (s Site) headerSets() map[string]release.Headers {
	sets := map[string]release.Headers{
		"page": {
			"Content-Type": "text/html; charset=utf-8", "Vary": "Accept, Accept-Encoding",
			"Link": `</llms.txt>; rel="describedby"`,
		},
		"markdown": {"Content-Type": "text/markdown; charset=utf-8"},
		"negotiated": {
			"Content-Type": "text/markdown; charset=utf-8", "Cache-Control": "private",
			"Vary": "Accept, Accept-Encoding",
		},
		"v1":       {"Content-Type": "application/json", "API-Version": "1.0.0"},
		"css":      {"Content-Type": "text/css; charset=utf-8", "Cache-Control": "public, immutable"},
		"image":    {"Content-Type": "image/png", "Cache-Control": "public, immutable"},
		"error":    {"Content-Type": "application/json", "Cache-Control": "no-store"},
		"options":  {"Allow": "GET, HEAD, OPTIONS"},
		"redirect": {},
	}
	if s.Deprecated {
		maps.Copy(sets["v1"], release.Headers{
			"Deprecation": "@1798761600", "Sunset": "Wed, 30 Jun 2027 00:00:00 GMT",
			"Link": `</api/versions.json>; rel="deprecation"`,
		})
	}
	for _, set := range sets {
		set["Access-Control-Allow-Origin"] = "*"
		if set["Cache-Control"] == "" {
			set["Cache-Control"] = "public, max-age=60"
		}
	}
	return sets
}
