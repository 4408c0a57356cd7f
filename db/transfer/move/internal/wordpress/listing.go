package wordpress

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// An export has none of the settings, so these are the lists of a site that kept WordPress's own.
const perPage = 10

func (r *reader) addListings() {
	seen := map[string]bool{}
	add := func(listing source.Listing, within string, feeds ...string) {
		within, _ = url.PathUnescape(within) // Then it is the home page, which has been added.
		listing.Address = r.site.Address(within + "/")
		if seen[listing.Address] {
			return
		}
		seen[listing.Address] = true
		r.site.Listings = append(r.site.Listings, listing)
		for _, feed := range feeds {
			r.site.Listings = append(r.site.Listings, source.Listing{
				Address: listing.Address + feed, Language: listing.Language, Feed: true,
			})
		}
	}
	add(source.Listing{PerPage: perPage}, "", "feed/", "feed/atom/", "feed/rss/", "feed/rss2/", "rss/")
	var parents []source.Listing
	for _, entry := range r.site.Entries {
		it := r.byID[entry.Key]
		if it.Type != "post" || !entry.Hidden.IsZero() || strings.Contains(entry.Addresses[0], "?") {
			continue
		}
		prefix, language := "", entry.Language
		if language != "" && strings.HasPrefix(entry.Addresses[0], r.site.Address(language+"/")) {
			prefix = language + "/"
			add(source.Listing{Language: language, PerPage: perPage}, language, "feed/")
		}
		for _, each := range it.Terms {
			within := r.termPath(each.Domain, each.Slug)
			if within == "" {
				continue
			}
			listing := source.Listing{Language: language, Tag: body.Words(each.Name), PerPage: perPage}
			add(listing, prefix+within, "feed/")
			if strings.Count(within, "/") > 1 { // A category also answers without those above it.
				listing.PerPage = 0
				add(listing, prefix+"category/"+each.Slug)
				for above := path.Dir(within); strings.Contains(above, "/"); above = path.Dir(above) {
					parents = append(parents, source.Listing{Address: prefix + above, Language: language})
				}
			}
		}
		if !strings.Contains(it.Creator, "@") && it.Creator != "" {
			address := prefix + "author/" + model.Slugify(it.Creator)
			add(source.Listing{Language: language, Author: entry.Authors[0]}, address)
		}
		if entry.Date != "" {
			add(source.Listing{Language: language}, prefix+entry.Date[:4])
			add(source.Listing{Language: language}, prefix+entry.Date[:4]+"/"+entry.Date[5:7])
		}
	}
	for _, parent := range parents {
		add(parent, parent.Address, "feed/")
	}
	for _, name := range []string{"wp-sitemap.xml", "sitemap_index.xml"} {
		r.site.Listings = append(r.site.Listings, source.Listing{Address: r.site.Address(name), Sitemap: true})
	}
}

// termPath is empty for a term that has no list.
func (r *reader) termPath(taxonomy, slug string) string {
	const deepest = 20
	switch {
	case slug == "":
		return ""
	case taxonomy == "post_tag" || taxonomy == "tag":
		return "tag/" + slug
	case taxonomy != "category":
		return ""
	}
	within := slug
	for i := 0; i < deepest && r.parents[slug] != ""; i++ {
		slug = r.parents[slug]
		within = slug + "/" + within
	}
	return "category/" + within
}

var (
	footerName = regexp.MustCompile(`footer|stopk|bottom|doln`)
	mainName   = regexp.MustCompile(`main|primary|header|top|glown|gorn`)
)

// readMenus goes by the menus' names and sizes, since an export does not say where each was shown.
func (r *reader) readMenus() {
	menus := map[string][]*item{}
	for _, it := range r.items {
		if it.Type == "nav_menu_item" && it.Status == "publish" {
			menus[it.term("nav_menu").Slug] = append(menus[it.term("nav_menu").Slug], it)
		}
	}
	rank := func(name string) int {
		if mainName.MatchString(name) {
			return len(r.items) + len(menus[name])
		}
		return len(menus[name])
	}
	names := slices.Sorted(maps.Keys(menus))
	slices.SortStableFunc(names, func(a, b string) int { return rank(b) - rank(a) })
	taken := map[*[]source.MenuEntry]map[string]bool{&r.site.Menu: {}, &r.site.Footer: {}}
	for _, name := range names {
		place, language := &r.site.Menu, r.languageOf(menus[name])
		if footerName.MatchString(name) {
			place = &r.site.Footer
		}
		if first := menus[name][0]; taken[place][language] || strings.Contains(name, "social") {
			name := body.Words(first.term("nav_menu").Name)
			message := model.Say("The menu %s was left out: a site has a main menu and a footer.", name)
			r.site.Note(model.TopicLeftOut, first.file, first.line, message)
			continue
		}
		taken[place][language] = true
		*place = append(*place, r.menu(menus[name], language)...)
	}
}

func (r *reader) languageOf(menu []*item) string {
	for _, it := range menu {
		target := r.byID[it.meta("_menu_item_object_id")]
		if target != nil && it.meta("_menu_item_type") == "post_type" {
			return source.LanguageOf(target.term("language").Slug)
		}
	}
	return ""
}

// menu relies on WordPress ordering each entry straight after the one that it stands under.
func (r *reader) menu(items []*item, language string) []source.MenuEntry {
	order := func(it *item) int {
		number, _ := strconv.Atoi(it.Order) // Zero is first.
		return number
	}
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(order(a), order(b)) })
	var entries []source.MenuEntry
	for _, it := range items {
		entry := source.MenuEntry{
			Label: it.Title, Language: language,
			Under: r.byID[it.meta("_menu_item_menu_item_parent")] != nil,
		}
		switch id := it.meta("_menu_item_object_id"); it.meta("_menu_item_type") {
		case "post_type":
			entry.Address = r.site.Address("") + "?p=" + id
		case "taxonomy":
			entry.Address = r.site.Address(r.termPath(it.meta("_menu_item_object"), r.terms[id]) + "/")
			entry.Label = cmp.Or(entry.Label, r.terms[id])
		default:
			entry.Address = it.meta("_menu_item_url")
		}
		if entry.Address != "#pll_switcher" {
			entries = append(entries, entry)
		}
	}
	return entries
}
