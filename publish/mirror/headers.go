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

// headersFile is _headers, for Netlify and Cloudflare Pages. Hosts differ on two rules that give
// one path the same header, so rules overlap only when there would otherwise be too many.
func headersFile(m *release.Manifest) string {
	rules := headerRules(m, false)
	if len(rules) > maxHeaderRules {
		rules = headerRules(m, true)
	}
	return generatedNote + strings.Join(rules, "")
}

// headerRules tries patterns from the widest to the narrowest, and ends with single paths.
func headerRules(m *release.Manifest, overlap bool) []string {
	var resources []*resource
	matches := map[string][]*resource{}
	for _, route := range m.Routes {
		if route.Status != http.StatusOK {
			continue
		}
		r := &resource{path: escapePath(route.Path), want: staticHeaders(m, route), got: release.Headers{}}
		resources = append(resources, r)
		for _, pattern := range patternsFor(r.path) {
			matches[pattern] = append(matches[pattern], r)
		}
	}
	widestFirst := slices.SortedFunc(maps.Keys(matches), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(matches[b]), len(matches[a])), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	var rules []string
	for _, pattern := range widestFirst {
		if lines := settle(matches[pattern], 2, overlap); lines != "" {
			rules = append(rules, pattern+"\n"+lines)
		}
	}
	for _, r := range resources {
		if lines := settle([]*resource{r}, 1, overlap); lines != "" {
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
func patternsFor(address string) []string {
	var patterns []string
	end := ending(address)
	for i := range len(address) {
		if address[i] != '/' {
			continue
		}
		patterns = append(patterns, address[:i+1]+"*")
		if end != "" && i < len(address)-1 {
			patterns = append(patterns, address[:i+1]+"*"+end)
		}
	}
	return patterns
}

// settle returns the lines of one rule for a group: each header that puts at least minGain more of them right.
func settle(group []*resource, minGain int, overlap bool) string {
	if len(group) < minGain {
		return ""
	}
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(group[0].want)) {
		votes := map[string]int{}
		right, inherited := 0, false
		for _, r := range group {
			votes[r.want[name]]++
			inherited = inherited || r.got[name] != ""
			if r.got[name] == r.want[name] {
				right++
			}
		}
		value := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
		// Netlify cannot take a header away again, so no pattern gives one to a path that wants none.
		if votes[""] > 0 || votes[value]-right < minGain || !overlap && (inherited || len(votes) > 1) {
			continue
		}
		if inherited {
			lines.WriteString("  ! " + name + "\n")
		}
		lines.WriteString("  " + name + ": " + value + "\n")
		for _, r := range group {
			r.got[name] = value
		}
	}
	return lines.String()
}
