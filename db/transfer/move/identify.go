package move

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
)

// identify gives each page its item: the one of an earlier move, a built-in one, or a new one.
func (p *planner) identify() error {
	p.findPeople()
	for _, g := range p.pages {
		if was := p.memory.claim(g.kind, g.keys()...); was != nil {
			g.item, g.gone = model.NewItem(was.Item.ID), p.deletedHere(was.Item.ID)
		}
	}
	p.takeBuiltIns()
	for _, g := range p.pages {
		if g.item.ID == "" {
			g.item = model.NewItem(model.NewItemID(g.kind))
		}
	}
	p.dropSuperseded()
	count := 0
	for _, g := range p.pages {
		if _, exists := p.result[g.item.ID]; !exists && !g.gone && !g.item.ID.Fixed() {
			count++
		}
	}
	for id := range p.result {
		if !id.Fixed() && slices.Contains(Kinds(), id.Kind()) {
			count++
		}
	}
	if count > model.MaxPages {
		return model.Say("The site's pages and articles would number %d, and the limit is %d. Skip a section.", count, model.MaxPages)
	}
	return nil
}

// takeBuiltIns lets the old home page be ours, and so on, unless staff have written that one themselves.
func (p *planner) takeBuiltIns() {
	lists := p.listsToBe()
	var kept []*page
	for _, g := range p.pages {
		id, v := p.builtInFor(g, lists), g.first()
		isBare := !slices.ContainsFunc(g.versions, func(v *version) bool { return body.WithoutArticlesBlock(v.text) != "" })
		isFree := id != "" && !p.memory.claimed[id] && (len(p.Drafts[id].Item.Values) == 0 || p.memory.byID[id] != nil)
		switch {
		case g.item.ID != "" || id == "":
		case isFree && (v.Home || !v.Made && (!isBare || v.description != "") && p.isMainList(v)):
			g.item, p.memory.claimed[id] = model.NewItem(id), true
		case isBare && (v.Made || v.description == "" || v.Home):
			// With no text of its own, it only lends ours its addresses.
			g.item, g.placed = model.NewItem(id), true
			g.versions, g.stubs = nil, append(g.stubs, g.versions...)
			continue
		}
		kept = append(kept, g)
	}
	p.pages = kept
}

// listsToBe are the kinds whose list will be on the site.
func (p *planner) listsToBe() map[model.Kind]bool {
	lists := map[model.Kind]bool{}
	for _, g := range p.pages {
		lists[g.kind] = lists[g.kind] || g.first().isPublic() && !g.gone
	}
	for _, author := range p.people {
		lists[model.KindPerson] = lists[model.KindPerson] || author.isPublic
	}
	for id := range p.Drafts {
		lists[id.Kind()] = lists[id.Kind()] || p.Drafts.Shows(id)
	}
	return lists
}

func (p *planner) builtInFor(g *page, lists map[model.Kind]bool) model.ItemID {
	switch v := g.first(); {
	case g.kind != model.KindPage || !v.isPublic():
		return ""
	case v.Home:
		return model.HomePage
	case v.Lists != "":
		if kind, _ := p.articlesIn(v.Lists); lists[kind] && kind.ListPage() != "" {
			return kind.ListPage()
		}
	}
	candidates := []model.ItemID{model.ServicesPage, model.ContactPage, model.DevelopersPage}
	for _, kind := range model.Kinds() {
		if lists[kind] && kind.ListPage() != "" {
			candidates = append(candidates, kind.ListPage())
		}
	}
	for _, id := range candidates {
		for _, v := range g.versions {
			own := model.PagePath(v.lang, v.slug())
			if p.isAtTop(v) && (p.Drafts.PagePath(p.Drafts.Item(id), v.lang) == own || v.slug() == model.NewItem(id).Get("slug.en")) {
				return id
			}
		}
	}
	return ""
}

func (p *planner) isAtTop(v *version) bool {
	within := strings.TrimPrefix(strings.TrimPrefix(v.address(), p.site.URL.Path), "/"+string(v.lang)+"/")
	return !strings.Contains(strings.Trim(strings.TrimSuffix(within, "index.html"), "/"), "/")
}

// articlesIn gives the kind that most of a section's entries become, and how many those are.
func (p *planner) articlesIn(section string) (most model.Kind, count int) {
	counts := map[model.Kind]int{}
	for _, v := range p.versions {
		if v.lang != "" && v.page != nil && v.Lists == "" && v.isPublic() && slices.Contains(v.Sections, section) {
			counts[v.page.kind]++
		}
	}
	for _, kind := range Kinds() {
		if counts[kind] > count {
			most, count = kind, counts[kind]
		}
	}
	return most, count
}

// isMainList is false for the front of a section that has only a lesser part of its kind's articles.
func (p *planner) isMainList(front *version) bool {
	kind, count := p.articlesIn(front.Lists)
	all := 0
	for _, g := range p.pages {
		if g.kind == kind && len(g.versions) > 0 && g.first().isPublic() {
			all += len(g.versions)
		}
	}
	return !kind.Dated() || 2*count > all && !strings.Contains(front.Lists, "/")
}

func (v *version) slug() string { return slugOf(cmp.Or(model.Slugify(v.Slug), v.title), v.kind) }

// slugOf leaves room for a number.
func slugOf(words string, kind model.Kind) string {
	slug := model.Slugify(words)
	return cmp.Or(strings.TrimRight(slug[:min(len(slug), model.MaxSlugLength-10)], "-_."), string(kind))
}
