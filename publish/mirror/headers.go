package mirror

import (
	"cmp"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/publish/release"
)

// maxHeaderRules is as many as Cloudflare Pages reads.
const maxHeaderRules = 100

// resource is a path with the headers that it should get, and those that the rules so far give it.
type resource struct {
	path      string
	want, got release.Headers
}

// headersFile is _headers, for Netlify and Cloudflare Pages. Both join the values of two rules that
// give one path the same header, and Netlify cannot take one away again, so no two rules do.
func headersFile(m *release.Manifest) string {
	rules := headerRules(resourcesOf(m))
	if len(rules) > maxHeaderRules {
		rules = headerRules(withOnePagePolicy(resourcesOf(m)))
	}
	return generatedNote + strings.Join(rules, "")
}

func resourcesOf(m *release.Manifest) []*resource {
	var resources []*resource
	for _, route := range m.Routes {
		if route.Status == http.StatusOK {
			resources = append(resources, &resource{
				path: escapePath(route.Path), want: staticHeaders(m, route), got: release.Headers{},
			})
		}
	}
	return resources
}

// withOnePagePolicy lets one pattern cover a language: all under it gets the contact page's policy,
// which differs from the others only in allowing its form. No pattern can tell a page from its mirror.
func withOnePagePolicy(resources []*resource) []*resource {
	const header = "Content-Security-Policy"
	top := func(r *resource) string {
		folder, _, _ := strings.Cut(r.path[1:], "/")
		return folder
	}
	policies := map[string]string{}
	for _, r := range resources {
		chosen := policies[top(r)]
		if ending(r.path) == "/" && (chosen == "" || strings.Contains(chosen, "form-action 'none'")) {
			policies[top(r)] = r.want[header]
		}
	}
	for _, r := range resources {
		if policy := policies[top(r)]; policy != "" {
			r.want[header] = policy
		}
	}
	return resources
}

// headerRules tries patterns from the widest to the narrowest, and ends with single paths.
func headerRules(resources []*resource) []string {
	matches := map[string][]*resource{}
	for _, r := range resources {
		for _, pattern := range patternsFor(r.path) {
			matches[pattern] = append(matches[pattern], r)
		}
	}
	widestFirst := slices.SortedFunc(maps.Keys(matches), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(matches[b]), len(matches[a])), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	var rules []string
	for _, pattern := range widestFirst {
		if len(matches[pattern]) < 2 {
			break
		}
		if lines := settle(matches[pattern]); lines != "" {
			rules = append(rules, pattern+"\n"+lines)
		}
	}
	for _, r := range resources {
		if lines := settle([]*resource{r}); lines != "" {
			rules = append(rules, r.path+"\n"+lines)
		}
	}
	return rules
}

// staticHeaders leaves out a route's own Link, which would take a rule for every page.
func staticHeaders(m *release.Manifest, route release.Route) release.Headers {
	headers := m.HeadersOf(release.Response{HeaderSet: route.HeaderSet})
	delete(headers, "Vary") // A plain host does not negotiate.
	// Hosts know these types, and a pattern would put them on the 404 page too.
	known := []string{"/", ".html", ".json", ".css", ".js", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"}
	if slices.Contains(known, ending(route.Path)) {
		delete(headers, "Content-Type")
	}
	return headers
}

func ending(address string) string {
	if strings.HasSuffix(address, "/") {
		return "/"
	}
	return path.Ext(address)
}

// patternsFor lists the patterns that match a path: each of its folders, alone and with its ending.
// None ends in a slash, which Netlify would drop.
func patternsFor(address string) []string {
	var patterns []string
	end := ending(address)
	for i := range len(address) {
		if address[i] != '/' {
			continue
		}
		patterns = append(patterns, address[:i+1]+"*")
		if end != "" && end != "/" && i < len(address)-1 {
			patterns = append(patterns, address[:i+1]+"*"+end)
		}
	}
	return patterns
}

// settle returns the lines of one rule for a group: each header that all of them want alike, and none has yet.
func settle(group []*resource) string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(group[0].want)) {
		value := group[0].want[name]
		if slices.ContainsFunc(group, func(r *resource) bool { return r.want[name] != value || r.got[name] != "" }) {
			continue
		}
		lines.WriteString("  " + name + ": " + value + "\n")
		for _, r := range group {
			r.got[name] = value
		}
	}
	return lines.String()
}
