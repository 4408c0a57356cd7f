package move

import (
	"cmp"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// page is a page or an article that the old site gives, in one language or both.
type page struct {
	kind model.Kind
	// versions has English first. stubs have only their addresses to give.
	versions, stubs []*version
	// item is as the old site wants it. The result may differ, by what was edited here.
	item   model.Item
	parent *page
	// gone is set if it was deleted here.
	gone, placed bool
}

func (g *page) first() *version { return g.versions[0] }

func (g *page) in(lang model.Lang) *version {
	if at := slices.IndexFunc(g.versions, func(v *version) bool { return v.lang == lang }); at >= 0 {
		return g.versions[at]
	}
	return nil
}

func (g *page) keys() (keys []string) {
	for _, v := range g.versions {
		keys = append(keys, entryKey(v.Entry))
	}
	return keys
}

func (g *page) addressKeys() (keys []string) {
	for _, v := range g.versions {
		keys = append(keys, "address "+string(v.lang)+v.address())
	}
	return keys
}

func (g *page) isHome() bool {
	return slices.ContainsFunc(g.versions, func(v *version) bool { return v.Home })
}

// pair joins translations. A group counts only if it has one entry in each language, since a key such as "name"
// may mean something else. A draft never joins a public entry, because an item is hidden as a whole.
func (p *planner) pair() error {
	p.findGroups()
	groups := map[string][]*version{}
	for _, v := range p.versions {
		for _, group := range v.groups {
			if v.lang != "" {
				groups[group] = append(groups[group], v)
			}
		}
	}
	const mostGroups = 4
	for rank := range mostGroups {
		for _, v := range p.versions {
			if v.lang == model.English && rank < len(v.groups) {
				p.join(v, groups[v.groups[rank]])
			}
		}
	}
	for _, v := range p.versions {
		if v.lang != "" && v.page == nil {
			p.addPage(v)
		}
	}
	for _, v := range p.versions {
		if v.lang == "" && v.kind != Skip {
			p.leaveThirdLanguage(v, groups)
		}
	}
	// Ids follow this order, and give pages theirs.
	slices.SortStableFunc(p.pages, func(a, b *page) int { return a.rank().compare(b.rank()) })
	return nil
}

// findGroups adds a last one for sites that translate file names too:
// two entries of one day, with a picture of their own.
func (p *planner) findGroups() {
	showing := map[string]int{}
	for _, v := range p.versions {
		showing[v.Image]++
	}
	for _, v := range p.versions {
		v.groups = v.Groups
		switch {
		case v.Home:
			v.groups = append(slices.Clone(v.Groups), "home")
		case v.Image != "" && v.Date != "" && showing[v.Image] == 2:
			v.groups = append(slices.Clone(v.Groups), "picture "+v.Date+v.Image)
		}
	}
}

func (p *planner) join(english *version, group []*version) {
	group = slices.DeleteFunc(slices.Clone(group), func(v *version) bool { return v.isPublic() != english.isPublic() })
	if len(group) != 2 || group[0].lang == group[1].lang || group[0].page != nil || group[1].page != nil {
		return
	}
	polish := group[1-slices.Index(group, english)]
	isStub := func(v, other *version) bool {
		return v.isEmpty() && other.text != "" && (v.Made || v.Title == "" || v.title == other.title)
	}
	switch {
	case isStub(polish, english):
		p.addPage(english).addStub(polish)
	case isStub(english, polish):
		p.addPage(polish).addStub(english)
	default:
		p.addPage(english, polish)
	}
}

func (p *planner) addPage(versions ...*version) *page {
	g := &page{kind: model.KindPage, versions: versions}
	for _, v := range versions {
		v.page = g
		if g.kind == model.KindPage || g.kind == model.KindPost && v.kind != model.KindPage {
			g.kind = v.kind
		}
	}
	p.pages = append(p.pages, g)
	return g
}

func (g *page) addStub(v *version) {
	v.page = g
	g.stubs = append(g.stubs, v)
}

func (p *planner) leaveThirdLanguage(v *version, groups map[string][]*version) {
	for _, group := range v.groups {
		ours := groups[group]
		isOnePage := len(ours) == 1 || len(ours) == 2 && ours[0].lang != ours[1].lang
		if v.page == nil && v.isPublic() && isOnePage && ours[0].isPublic() {
			ours[0].page.addStub(v)
		}
	}
	language := cmp.Or(v.Language, p.language)
	message := model.Say("It is in a third language (%s) with no translation, so it stayed behind, and its address leads nowhere.", language)
	if v.page != nil {
		message = model.Say("It is in a third language (%s), so it stayed behind. Its address leads to “%s”.", language, v.page.first().title)
	}
	if !v.Made {
		p.toDo(model.ToDo{Topic: model.TopicLanguage, File: v.File, Line: v.Line, Message: message})
	}
}

// rank puts what was public first, so that it gets the plainest addresses.
type rank struct {
	hidden, unordered, order int
	date                     string
}

func (g *page) rank() (r rank) {
	v := g.first()
	if !v.isPublic() {
		r.hidden = 1
	}
	if g.kind.Dated() {
		r.date = v.Date
		return r
	}
	r.order = v.Order
	if v.Order == 0 {
		r.unordered = 1
	}
	return r
}

func (r rank) compare(other rank) int {
	return cmp.Or(
		r.hidden-other.hidden,
		cmp.Compare(r.date, other.date),
		r.unordered-other.unordered,
		cmp.Compare(r.order, other.order),
	)
}
