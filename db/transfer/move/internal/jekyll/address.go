package jekyll

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
)

var styles = map[string]string{
	"date":     "/:categories/:year/:month/:day/:title:output_ext",
	"pretty":   "/:categories/:year/:month/:day/:title/",
	"ordinal":  "/:categories/:year/:y_day/:title:output_ext",
	"weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
	"none":     "/:categories/:title:output_ext",
}

// addressesOf lists a page's own, and then those that redirect to it.
func (r *reader) addressesOf(p *page) []string {
	prefix := ""
	// Both plug-ins for languages put each language but the first under its own name.
	lang := p.entry.Language
	if (r.config.Text("default_lang") != "" || p.language != "") && lang != "" && lang != r.site.Language {
		prefix = "/" + lang
	}
	at := func(when time.Time) string {
		own := r.expandPattern(r.patternOf(p), p, when)
		if strings.HasPrefix(own, prefix+"/") {
			return r.site.Address(own)
		}
		return r.site.Address(prefix, own)
	}
	addresses := []string{at(p.at.In(r.clock.Zone))}
	// Without a zone of its own, a site's dates were those of the machine that built it.
	if r.config.Text("timezone") == "" && at(p.at) != addresses[0] {
		addresses = append(addresses, at(p.at))
	}
	for _, alias := range p.Matter.Texts("redirect_from", "aliases", "alias") {
		addresses = append(addresses, r.site.Address(decoded(alias)))
	}
	return addresses
}

func decoded(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}

func (r *reader) patternOf(p *page) string {
	collection := p.collection
	if p.isPost() {
		collection = "posts"
	}
	if own := cmp.Or(p.Matter.Text("permalink"), r.config.Text("collections."+collection+".permalink")); own != "" {
		return cmp.Or(styles[own], own)
	}
	style := cmp.Or(r.config.Text("permalink"), "date")
	style = cmp.Or(styles[style], style)
	ending := ""
	if strings.HasSuffix(style, "/") {
		ending = "/"
	} else if strings.HasSuffix(style, ":output_ext") || strings.HasSuffix(style, ".html") || collection == "" {
		ending = ":output_ext"
	}
	switch {
	case p.isPost():
		return style
	case collection != "":
		return "/:collection/:path" + ending
	case front.Stem(p.Name) == "index":
		return "/" + path.Dir(p.within) + "/"
	}
	return "/:path" + ending
}

var (
	placeholder = regexp.MustCompile(`:(output_ext|slugified_categories|categories|collection|basename|path|name|title|slug|short_year|year|` +
		`i_month|short_month|long_month|month|i_day|y_day|short_day|long_day|day|week|hour|minute|second)`)
	notPretty = regexp.MustCompile(`[^\pL\pM\pN._~!$&'()+,;=@]+`)
	notWord   = regexp.MustCompile(`[^\pL\pM\pN]+`)
)

func slugify(text string) string {
	return strings.ToLower(strings.Trim(notWord.ReplaceAllString(text, "-"), "-"))
}

func (r *reader) expandPattern(pattern string, p *page, at time.Time) string {
	stem := front.Stem(p.Name)
	_, undated := front.SplitName(stem)
	slug := cmp.Or(p.Matter.Text("slug"), undated)
	var categories, slugs []string
	for _, category := range p.categories {
		if lower := strings.ToLower(category); !slices.Contains(categories, lower) {
			categories = append(categories, lower)
			slugs = append(slugs, slugify(category))
		}
	}
	_, week := at.ISOWeek()
	values := map[string]string{
		"output_ext": ".html", "collection": p.collection,
		"path": strings.TrimSuffix(p.within, path.Ext(p.within)), "basename": stem,
		"categories": path.Join(categories...), "slugified_categories": path.Join(slugs...),
		"name": slugify(stem), "slug": slugify(slug), "title": strings.Trim(notPretty.ReplaceAllString(slug, "-"), "-"),
		"week": fmt.Sprintf("%02d", week),
	}
	if p.collection == "" && strings.Contains(pattern, ":basename") {
		values["path"] = path.Dir(p.within)
	}
	layouts := map[string]string{
		"year": "2006", "short_year": "06", "month": "01", "i_month": "1", "short_month": "Jan",
		"long_month": "January",
		"day":        "02", "i_day": "2", "y_day": "002", "short_day": "Mon", "long_day": "Monday",
		"hour": "15", "minute": "04", "second": "05",
	}
	address := placeholder.ReplaceAllStringFunc(decoded(pattern), func(token string) string {
		if layout := layouts[token[1:]]; layout != "" {
			return at.Format(layout)
		}
		return values[token[1:]]
	})
	return "/" + strings.TrimPrefix(address, "/")
}
