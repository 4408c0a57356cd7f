package move

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/views/site"
)

// indexListings says where the lists and feeds lead that the old site made by itself.
func (p *planner) indexListings() {
	for _, listing := range p.site.Listings {
		to, entries := p.counterpart(listing)
		if to == "" {
			continue
		}
		p.old.add(listing.Address, place{list: to})
		if listing.PerPage == 0 || entries <= listing.PerPage {
			continue
		}
		if listing.Tag == "" && listing.Section == "" {
			to = cmp.Or(p.pathOfList(p.mainList(), p.langOf(listing)), to)
		}
		for number := 1; (number-1)*listing.PerPage < entries; number++ {
			paged := cmp.Or(listing.Paged, listing.Address+"page/:num/")
			p.old.add(strings.ReplaceAll(paged, ":num", strconv.Itoa(number)), place{list: to})
		}
	}
	home := p.pathOfList(p.layout.Site().Page(model.HomePage), p.langOf(source.Listing{}))
	p.old.add(p.site.Address(""), place{list: home})
}

func (p *planner) langOf(listing source.Listing) model.Lang {
	if cmp.Or(listing.Language, p.language) == string(model.Polish) {
		return model.Polish
	}
	return model.English
}

func (p *planner) pathOfList(list *model.Page, lang model.Lang) string {
	if list == nil {
		return ""
	}
	return list.Path[list.LangFor(lang)]
}

// mainList is that of the kind with the most articles. It is nil if there are none.
func (p *planner) mainList() (main *model.Page) {
	for _, list := range p.layout.Site().Lists {
		if list.List.Of.Dated() && (main == nil || len(list.List.All) > len(main.List.All)) {
			main = list
		}
	}
	return main
}

// counterpart is the nearest thing here to a listing, with how many entries the old one may have had.
func (p *planner) counterpart(listing source.Listing) (to string, entries int) {
	here, lang := p.layout.Site(), p.langOf(listing)
	home, list := here.Page(model.HomePage), p.mainList()
	entries = len(here.Articles)
	if listing.Section != "" {
		var kind model.Kind
		kind, entries = p.articlesIn(listing.Section)
		if kind.Dated() {
			list = here.Page(kind.ListPage())
		} else if front := p.old.at(listing.Address).version; front != nil && !listing.Feed {
			return p.pathOf(front.page, lang), entries
		}
	}
	within := strings.Trim(strings.TrimPrefix(listing.Address, p.site.URL.Path), "/")
	namesLanguage := listing.Language != "" && source.LanguageOf(within) == listing.Language
	switch author := p.author(listing.Author); {
	case listing.Sitemap:
		return "/sitemap.xml", 0
	case listing.Feed && list == nil:
		return "", 0
	case listing.Feed && listing.Section == "":
		return home.Path[lang] + site.FeedName, 0
	case listing.Feed:
		return list.Path[lang] + site.FeedName, 0
	case listing.Tag != "" && here.TagPage(listing.Tag) != nil:
		list = here.TagPage(listing.Tag)
		entries = len(list.List.All)
	case author != nil && here.Page(author.id) != nil:
		list = here.Page(author.id)
	case listing.Tag != "":
		entries = 0
	case listing.Section == "" && (within == "" || !strings.Contains(within, "/") && namesLanguage):
		list = home
	case listing.Section == "":
		entries = 0
	}
	return p.pathOfList(cmp.Or(list, home), lang), entries
}
