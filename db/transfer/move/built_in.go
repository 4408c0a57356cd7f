package move

import (
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
)

// takeBuiltIns lets the old home page be ours, and so on, unless staff have written that one themselves.
func (p *planner) takeBuiltIns() {
	lists := p.listsToBe()
	var kept []*page
	for _, g := range p.pages {
		id, v := p.builtInFor(g, lists), g.first()
		isBare := !slices.ContainsFunc(g.versions, func(v *version) bool {
			return body.WithoutArticlesBlock(v.text) != ""
		})
		isFree := id != "" && !p.memory.claimed[id] && (len(p.Drafts[id].Item.Values) == 0 || p.memory.byID[id] != nil)
		isMade := !slices.ContainsFunc(g.versions, func(v *version) bool { return !v.Made })
		isMain := id == "" || p.listOf(v, lists) != id || p.isMainList(v)
		switch {
		case g.item.ID != "":
		case isFree && !isMade && isMain:
			g.item = model.NewItem(id)
			p.memory.claimed[id] = true
		case id != "" && (isMade || isBare && isMain):
			// With no text of its own, it only lends ours its addresses.
			g.item, g.placed = model.NewItem(id), true
			g.stubs = append(g.stubs, g.versions...)
			g.versions = nil
			continue
		case isMade && !p.hasPagesIn(v.Lists):
			g.gone = true
			continue
		}
		if id != "" && isBare && !isMain {
			for _, v := range g.versions {
				v.text = body.ArticlesBlock
			}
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
		lists[id.Kind()] = lists[id.Kind()] || p.Drafts.Shows(id) && p.memory.byID[id] == nil
	}
	return lists
}

func (p *planner) builtInFor(g *page, lists map[model.Kind]bool) model.ItemID {
	switch v := g.first(); {
	case g.kind != model.KindPage || !v.isPublic():
		return ""
	case g.isHome():
		return model.HomePage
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
			hasItsPath := p.Drafts.PagePath(p.Drafts.Item(id), v.lang) == own
			if p.isAtTop(v) && (hasItsPath || v.slug() == model.NewItem(id).Get("slug.en")) {
				return id
			}
		}
	}
	return p.listOf(g.first(), lists)
}

// listOf is the list that a section's front stands for, or "".
func (p *planner) listOf(front *version, lists map[model.Kind]bool) model.ItemID {
	if front.Lists == "" {
		return ""
	}
	if kind, _ := p.articlesIn(front.Lists); lists[kind] {
		return kind.ListPage()
	}
	return ""
}

func (p *planner) hasPagesIn(section string) bool {
	return slices.ContainsFunc(p.versions, func(v *version) bool {
		return v.lang != "" && !v.Made && v.isPublic() && !v.page.gone && slices.Contains(v.Sections, section)
	})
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
