package mirror_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// headersFor reads _headers as both hosts do: every rule that matches applies, and a repeated header
// is joined. Netlify also drops a pattern's final slash.
func headersFor(file, path string, netlify bool) map[string]string {
	headers, matches := map[string]string{}, false
	for line := range strings.SplitSeq(file, "\n") {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch before, after, wild := strings.Cut(line, "*"); {
		case !strings.HasPrefix(line, " "):
			if netlify {
				after = strings.TrimSuffix(after, "/")
			}
			rest, found := strings.CutPrefix(path, before)
			matches = line == path || wild && found && strings.HasSuffix(rest, after)
		case !matches:
		default:
			headers[name] = strings.TrimPrefix(headers[name]+", "+value, ", ")
		}
	}
	return headers
}

func TestHeaderRulesAreRightAndFewAtAnySize(t *testing.T) {
	for _, pages := range []int{2, 60, 500} {
		content := map[string]string{"/en/": "", "/en/contact/": "", "/openapi.json": "", "/.well-known/api-catalog": ""}
		for i := range pages {
			for _, form := range []string{"/en/p%d/", "/en/p%d/index.md", "/en/p%d.md", "/api/v1/services/%d.json", "/assets/%d.css"} {
				content[fmt.Sprintf(form, i)] = ""
			}
			content[fmt.Sprintf("/en/p%d", i)] = fmt.Sprintf("-> /en/p%d/", i)
		}
		s, target := newSite(content), newMemory()
		s.sync(t, target, true)
		file := target.objects["_headers"]
		if strings.Count(file, "\n/") > 100 || strings.Contains(target.objects["_redirects"], "/") || strings.Contains(file, "!") {
			t.Fatalf("%d pages:\n%.2000s%.200s", pages, file, target.objects["_redirects"])
		}
		for _, route := range s.manifest.Routes {
			got, want := headersFor(file, route.Path, false), maps.Clone(s.manifest.HeaderSets[route.HeaderSet])
			if onNetlify := headersFor(file, route.Path, true); !maps.Equal(got, onNetlify) {
				t.Fatalf("%s gets %v on one host, and %v on the other", route.Path, got, onNetlify)
			}
			if pages == 500 && route.Status == 200 && strings.HasPrefix(route.Path, "/en/") {
				want["Content-Security-Policy"] = "form-action 'self'"
			}
			names := []string{"Cache-Control", "Content-Security-Policy", "Link", "X-Content-Type-Options"}
			if route.HeaderSet == ".md" || route.HeaderSet == "" {
				names = append(names, "Content-Type")
			}
			for _, name := range names {
				if route.Status == 200 && got[name] != want[name] {
					t.Fatalf("%s gets %s %q, want %q from\n%s", route.Path, name, got[name], want[name], file)
				}
			}
		}
	}
}
