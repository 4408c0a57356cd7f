package jekyll

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var feedPattern = regexp.MustCompile(`<(rss|feed)[\s>]|layout: *\S*(feed|rss|atom)`)

// addFeed takes a template of the site's own.
func (r *reader) addFeed(p *page) {
	if feedPattern.MatchString(p.Text) {
		address := r.site.Address(cmp.Or(p.Matter.Text("permalink"), p.within))
		language, _ := source.NewLanguages([]string{p.Name}).Of(p.Name)
		r.site.Listings = append(r.site.Listings, source.Listing{
			Address: address, Feed: true,
			Language: cmp.Or(source.LanguageOf(p.Matter.Text("lang")), language),
		})
	}
}

// addListings adds what the plug-ins for feeds, paging and archives make. Themes bring the first unasked.
func (r *reader) addListings() {
	add := func(listing source.Listing) { r.site.Listings = append(r.site.Listings, listing) }
	add(source.Listing{Address: r.site.Address(cmp.Or(r.config.Text("feed.path"), "feed.xml")), Feed: true})
	for _, collection := range append(r.config.Texts("feed.collections"), r.config.In("feed.collections").Keys()...) {
		feed := cmp.Or(r.config.Text("feed.collections."+collection+".path"), "feed/"+collection+".xml")
		address := r.site.Address(feed)
		add(source.Listing{Address: address, Section: collection, Feed: true})
	}
	if perPage := r.config.Number("paginate", "pagination.per_page"); perPage > 0 {
		pattern := cmp.Or(r.config.Text("paginate_path", "pagination.permalink"), "/page:num/")
		paged := r.site.Address(strings.TrimSuffix(pattern, "/") + "/")
		add(source.Listing{Address: r.site.Address(""), Section: "posts", PerPage: perPage, Paged: paged})
	}
	archives := r.config.In("jekyll-archives")
	for _, p := range r.pages {
		if archives == nil || !p.isPost() || !p.entry.Hidden.IsZero() {
			continue
		}
		filed := map[string][]string{"tag": p.Matter.Texts("tag", "tags"), "category": p.categories}
		for taxonomy, terms := range filed {
			pattern := cmp.Or(archives.Text("permalinks."+taxonomy), "/"+taxonomy+"/:name/")
			for _, term := range terms {
				address := r.site.Address(strings.ReplaceAll(pattern, ":name", slugify(term)))
				add(source.Listing{Address: address, Tag: term})
			}
		}
	}
	slices.SortStableFunc(r.site.Listings, func(a, b source.Listing) int {
		return strings.Compare(a.Address, b.Address)
	})
}

// readMenu reads the two places that most themes keep it in.
func (r *reader) readMenu() {
	for _, name := range r.config.Texts("header_pages", "minima.nav_pages") {
		r.site.Menu = append(r.site.Menu, source.MenuEntry{Address: r.link("link", name)})
	}
	add := func(link front.Data, under bool) {
		entry := source.MenuEntry{
			Label: link.Text("title", "name", "text"), Address: link.Text("url", "link", "href"),
			Under: under,
		}
		r.site.Menu = append(r.site.Menu, entry)
	}
	for _, link := range slices.Concat(r.data.Tables("navigation.main"), r.data.Tables("navigation")) {
		if link.Text("title", "name", "text") == "" {
			continue
		}
		add(link, false)
		for _, child := range link.Tables("children") {
			add(child, true)
		}
	}
}
