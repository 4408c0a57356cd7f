package edge

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/publish/release"
)

// joined reads a list header, which a client may split over several lines.
func joined(r *http.Request, name string) string { return strings.Join(r.Header[name], ",") }

// preference is what an Accept or Accept-Encoding header says of one token.
type preference struct {
	named    bool
	quality  float64
	position int
}

// find looks for the first of tokens that the header names, so pass the most specific first.
func find(header string, tokens ...string) preference {
	for _, token := range tokens {
		position := 0
		for element := range strings.SplitSeq(header, ",") {
			position++
			name, parameters, _ := strings.Cut(element, ";")
			if strings.EqualFold(strings.TrimSpace(name), token) {
				return preference{named: true, quality: quality(parameters), position: position}
			}
		}
	}
	return preference{}
}

func quality(parameters string) float64 {
	for parameter := range strings.SplitSeq(parameters, ";") {
		name, value, _ := strings.Cut(parameter, "=")
		if strings.EqualFold(strings.TrimSpace(name), "q") {
			if q, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil && q >= 0 && q <= 1 {
				return q
			}
		}
	}
	return 1
}

// prefersMarkdown needs Markdown to be named. At equal quality it beats a wildcard,
// and beats HTML when listed before it.
func prefersMarkdown(accept string) bool {
	markdown := find(accept, "text/markdown")
	if markdown.quality == 0 {
		return false
	}
	if html := find(accept, "text/html"); html.named {
		return markdown.quality > html.quality || markdown.quality == html.quality && markdown.position < html.position
	}
	return markdown.quality >= find(accept, "text/*", "*/*").quality
}

// preferredHome is that of the language with the highest quality, the first among equals, or "". Regions do not count.
func preferredHome(acceptLanguage string, homes map[string]string) string {
	best, bestQuality := "", 0.0
	for element := range strings.SplitSeq(strings.ToLower(acceptLanguage), ",") {
		tag, parameters, _ := strings.Cut(element, ";")
		language, _, _ := strings.Cut(strings.TrimSpace(tag), "-")
		if q := quality(parameters); homes[language] != "" && q > bestQuality {
			best, bestQuality = homes[language], q
		}
	}
	return best
}

// matchesETag compares weakly, because a CDN that compresses may have weakened the tag.
func matchesETag(ifNoneMatch string, blob release.Hash) bool {
	for tag := range strings.SplitSeq(ifNoneMatch, ",") {
		tag = strings.TrimSpace(tag)
		if tag == "*" || strings.Trim(strings.TrimPrefix(tag, "W/"), `"`) == string(blob) {
			return true
		}
	}
	return false
}

func compressible(contentType string) bool {
	return strings.HasPrefix(contentType, "text/") ||
		strings.Contains(contentType, "json") || strings.Contains(contentType, "xml")
}
