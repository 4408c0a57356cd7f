package move

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// identify gives each page its item: the one of an earlier move, a built-in one, or a new one.
func (p *planner) identify() error {
	p.findPeople()
	p.recognise()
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

// recognise finds the items of an earlier move. A file that was renamed is known by its address.
func (p *planner) recognise() {
	lists := p.listsToBe()
	sameKind := func(g *page, id model.ItemID) bool {
		if !id.Fixed() {
			return id.Kind() == g.kind && !p.deletedHere(id)
		}
		// A built-in page cannot be hidden, and a list goes with its entries.
		isIdleList := slices.ContainsFunc(model.Kinds(), func(kind model.Kind) bool {
			return kind.ListPage() == id && !lists[kind]
		})
		return g.kind == model.KindPage && g.first().isPublic() && !isIdleList
	}
	deleted := func(_ *page, id model.ItemID) bool { return p.deletedHere(id) }
	for _, keys := range []func(*page) []string{(*page).keys, (*page).addressKeys} {
		for _, fits := range []func(*page, model.ItemID) bool{sameKind, deleted} {
			for _, g := range p.pages {
				if g.item.ID != "" {
					continue
				}
				if was := p.memory.claim(keys(g), func(id model.ItemID) bool { return fits(g, id) }); was != nil {
					g.item = model.NewItem(was.Item.ID)
					g.gone = p.deletedHere(was.Item.ID)
				}
			}
		}
	}
}

func (v *version) slug() string { return slugOf(cmp.Or(model.Slugify(v.Slug), v.title), v.kind) }

// slugOf leaves room for a number.
func slugOf(words string, kind model.Kind) string {
	slug := model.Slugify(words)
	return cmp.Or(strings.TrimRight(slug[:min(len(slug), model.MaxSlugLength-10)], "-_."), string(kind))
}
