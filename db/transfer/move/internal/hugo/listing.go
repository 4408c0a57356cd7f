package hugo

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// addListings adds the lists and the feeds that Hugo makes of the home page, each section and each term.
func (r *reader) addListings() {
	seen := map[string]bool{}
	add := func(lang *language, listing source.Listing) {
		if seen[listing.Address] {
			return
		}
		seen[listing.Address] = true
		listing.Language = r.code(lang)
		listing.PerPage = cmp.Or(lang.config.Number("pagination.pagersize", "paginate"), 10)
		r.site.Listings = append(r.site.Listings, listing)
		if !r.disables("rss") {
			listing.Address += cmp.Or(lang.config.Text("outputformats.rss.basename"), "index") + ".xml"
			listing.Feed, listing.PerPage = true, 0
			r.site.Listings = append(r.site.Listings, listing)
		}
	}
	for _, p := range r.pages {
		if r.isDisabled(p.language) {
			continue
		}
		add(p.language, source.Listing{Address: r.site.Address(p.language.prefix, "")})
		if p.isBranch() && strings.HasSuffix(p.entry.Addresses[0], "/") && p.entry.Hidden.IsZero() {
			add(p.language, source.Listing{Address: p.entry.Addresses[0], Section: p.entry.Lists})
		}
		if r.disables("term") || !p.entry.Hidden.IsZero() {
			continue
		}
		for _, taxonomy := range r.taxonomies(p.language) {
			for _, term := range p.Matter.Texts(taxonomy) {
				add(p.language, source.Listing{Address: r.site.Address(p.language.prefix, taxonomy+"/")})
				address := r.site.Address(p.language.prefix, r.termPath(p.language, taxonomy, term))
				add(p.language, source.Listing{Address: address, Tag: term})
			}
		}
	}
}

func (r *reader) disables(kind string) bool {
	return slices.ContainsFunc(r.config.Texts("disablekinds"), func(each string) bool {
		return strings.EqualFold(each, kind)
	})
}

func (r *reader) taxonomies(lang *language) []string {
	own := lang.config.In("taxonomies")
	if own == nil {
		return []string{"tags", "categories"}
	}
	return own.Texts(own.Keys()...)
}

func (r *reader) termPath(lang *language, taxonomy, term string) string {
	pattern := cmp.Or(lang.config.Text("permalinks.term."+taxonomy, "permalinks."+taxonomy), taxonomy+"/:slug/")
	return r.urlize(strings.TrimSuffix(strings.NewReplacer(":slug", term, ":title", term).Replace(pattern), "/")) + "/"
}

// menuItem is an entry of a menu, from the configuration or from a page.
type menuItem struct {
	source.MenuEntry
	id, parent string
	weight     int
}

func (r *reader) readMenus() {
	for _, key := range slices.Sorted(maps.Keys(r.languages)) {
		if r.isDisabled(r.languages[key]) {
			continue
		}
		r.site.Menu = append(r.site.Menu, r.menu(r.languages[key], "main")...)
		r.site.Footer = append(r.site.Footer, r.menu(r.languages[key], "footer")...)
	}
}

func (r *reader) menu(lang *language, name string) []source.MenuEntry {
	var items []menuItem
	add := func(details front.Data, label, address string) {
		label = cmp.Or(details.Text("name"), label)
		entry := source.MenuEntry{Label: label, Address: address, Language: r.code(lang)}
		items = append(items, menuItem{
			entry, cmp.Or(details.Text("identifier"), label), details.Text("parent"),
			details.Number("weight"),
		})
	}
	// The labels of a menu that all languages share are in the main one.
	config := lang.config
	if lang.key != r.main {
		config = r.config.In("languages").In(lang.key)
	}
	for _, details := range append(config.Tables("menu."+name), config.Tables("menus."+name)...) {
		address := details.Text("url", "pageref")
		if within := r.site.Address(lang.prefix, withEnd(address)); address != "" && r.hasAddress(within) {
			address = within
		}
		add(details, "", address)
	}
	for _, p := range r.pages {
		details := p.Matter.In("menu." + name).Over(p.Matter.In("menus." + name))
		if p.language == lang && (len(details) > 0 || slices.Contains(p.Matter.Texts("menu", "menus"), name)) {
			add(details.Over(front.Data{"weight": p.Matter.Text("weight")}), "", p.entry.Addresses[0])
		}
	}
	slices.SortStableFunc(items, func(a, b menuItem) int { return a.weight - b.weight })
	var entries []source.MenuEntry
	for _, top := range items {
		if top.parent != "" {
			continue
		}
		entries = append(entries, top.MenuEntry)
		for _, child := range items {
			if child.parent != "" && child.parent == top.id {
				child.Under = true
				entries = append(entries, child.MenuEntry)
			}
		}
	}
	return entries
}

func (r *reader) hasAddress(address string) bool {
	return slices.ContainsFunc(r.pages, func(p *page) bool { return p.entry.Addresses[0] == address })
}
