package mirror

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/publish/release"
)

const generatedNote = "# Written by Imprint. The next publish replaces this file.\n"

// redirectsFile is _redirects, for Netlify and Cloudflare Pages. Pages reads only
// the first 2,000 rules, so pages come before their other spellings and their mirrors.
func redirectsFile(m *release.Manifest, rewrites map[string]string) string {
	var first, rest strings.Builder
	for _, from := range slices.Sorted(maps.Keys(rewrites)) {
		fmt.Fprintf(&first, "%s %s 200\n", escapePath(from), escapePath("/"+rewrites[from]))
	}
	for _, route := range m.Routes {
		if !moved(route) {
			continue
		}
		out := &rest
		if strings.HasSuffix(route.Path, "/") {
			out = &first
		}
		fmt.Fprintf(out, "%s %s %d\n", escapePath(route.Path), route.Location, route.Status)
	}
	return generatedNote + first.String() + rest.String()
}

// escapePath also hides the two characters that hosts read as patterns.
func escapePath(path string) string {
	escaped := (&url.URL{Path: path}).EscapedPath()
	return strings.ReplaceAll(strings.ReplaceAll(escaped, "*", "%2A"), ":", "%3A")
}
