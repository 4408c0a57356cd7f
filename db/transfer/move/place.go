package move

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// holders says whose each address of the new site is.
type holders map[string]model.ItemID

// place fills in all but the texts and the pictures, and lays the site out, so that links have somewhere to lead.
func (p *planner) place() error {
	p.indexOldSite()
	taken := p.addressesInUse()
	if err := p.addPeople(taken); err != nil {
		return err
	}
	for _, g := range p.pages {
		p.fill(g)
		for _, tag := range g.item.Tags() {
			taken[model.PagePath(model.English, "tags/"+model.TagSlug(tag))] = "tag"
			taken[model.PagePath(model.Polish, "tagi/"+model.TagSlug(tag))] = "tag"
		}
	}
	for _, g := range p.pages {
		if g.item.ID.Fixed() {
			p.placePage(g, taken)
		}
	}
	for _, g := range p.pages {
		p.placePage(g, taken)
	}
	p.layout = p.render()
	p.indexListings()
	return nil
}

// addressesInUse also keeps each old address for its own page, where it has the shape of one of ours.
func (p *planner) addressesInUse() holders {
	taken := holders{}
	for _, v := range p.versions {
		for _, address := range v.Addresses {
			if v.page != nil && v.isPublic() && !strings.Contains(address, "?") {
				taken[strings.TrimSuffix(strings.TrimSuffix(address, "index.html"), "/")+"/"] = v.page.item.ID
			}
		}
	}
	ids := model.BuiltInPages()
	for kind, hasList := range p.listsToBe() {
		if hasList && kind.ListPage() != "" {
			ids = append(ids, kind.ListPage())
		}
	}
	for id := range p.result {
		if !id.Fixed() {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		for _, lang := range model.Languages() {
			taken[p.result.PagePath(p.result.Item(id), lang)] = id
		}
	}
	return taken
}

func (p *planner) placePage(g *page, taken holders) {
	if g.placed || g.gone {
		return
	}
	g.placed = true
	it, base := g.item, p.memory.base(g.item.ID)
	if !it.ID.Fixed() {
		it.Values["id"] = base.Values["id"]
		if it.Values["id"] == "" {
			it.Values["id"] = p.freeHandle(g.kind, g.first().slug(), "")
		}
		g.parent = p.parentOf(g, taken)
		if g.parent != nil {
			it.Values["parent"] = string(g.parent.item.ID)
		}
	}
	for _, v := range g.versions {
		// A built-in page keeps its address, which staff's own pages may link to.
		if !it.ID.Fixed() {
			p.giveSlug(it, v.lang, v.slug(), taken)
		}
	}
	// Its texts are not there yet, and the rest is merged again with them.
	p.merge(it.Tidy())
}

func (p *planner) giveSlug(it model.Item, lang model.Lang, wanted string, taken holders) {
	field := it.SlugPath(lang)
	isFree := func(slug string) bool {
		it.Values[field] = slug
		holder, isTaken := taken[p.result.PagePath(it, lang)]
		return slug != "index" && (!isTaken || holder == it.ID)
	}
	// A number that it once needed stays, so that its address does.
	earlier := p.memory.base(it.ID).Values[field]
	number, isNumbered := strings.CutPrefix(earlier, wanted+"-")
	if !isNumbered || len(number) > 3 || strings.Trim(number, "0123456789") != "" || !isFree(earlier) {
		for n, slug := 2, wanted; !isFree(slug); n++ {
			slug = wanted + "-" + strconv.Itoa(n)
		}
	}
	taken[p.result.PagePath(it, lang)] = it.ID
}

// parentOf is the nearest page above it that is public and leaves room for another level.
func (p *planner) parentOf(g *page, taken holders) *page {
	if g.kind != model.KindPage {
		return nil
	}
	for _, v := range p.above(g.first()) {
		parent := v.page
		if parent == nil || parent == g || parent.gone ||
			parent.kind != model.KindPage || !canBeParent(parent.item.ID) {
			continue
		}
		p.placePage(parent, taken)
		// One that is not in the result yet is waiting for this page, so the two make a loop.
		draft, isPlaced := p.result[parent.item.ID]
		above := p.result.Parents(draft.Item)
		loops := slices.ContainsFunc(above, func(it model.Item) bool { return it.ID == g.item.ID })
		if parent.item.ID.Fixed() || isPlaced && !loops && !draft.Item.Hidden() && len(above)+1 < model.MaxDepth {
			return parent
		}
	}
	return nil
}

// canBeParent is false of a list, which leaves the site with its last entry.
func canBeParent(id model.ItemID) bool {
	return !id.Fixed() || id != model.HomePage && slices.Contains(model.BuiltInPages(), id)
}

// above lists the entries that one stood under, the nearest first.
func (p *planner) above(v *version) (above []*version) {
	for next := p.old.byKey[v.Parent]; next != nil && !slices.Contains(above, next); next = p.old.byKey[next.Parent] {
		above = append(above, next)
	}
	for folder := path.Dir(looseAddress(v.address())); len(folder) > 1; folder = path.Dir(folder) {
		if found := p.old.loose[folder].version; found != nil && looseAddress(found.address()) == folder {
			above = append(above, found)
		}
	}
	return above
}

// freeHandle is Snapshot.FreeName for thousands in a row.
func (p *planner) freeHandle(kind model.Kind, stem, ending string) string {
	taken := p.handlesOf(kind)
	handle := stem + ending
	for n := 2; taken[strings.ToLower(handle)]; n++ {
		handle = stem + "-" + strconv.Itoa(n) + ending
	}
	taken[strings.ToLower(handle)] = true
	return handle
}

func (p *planner) handlesOf(kind model.Kind) map[string]bool {
	if p.handles[kind] == nil {
		p.handles[kind] = map[string]bool{}
		for _, it := range p.result.Items(kind) {
			for _, name := range append(it.FormerNames(), it.Handle()) {
				p.handles[kind][strings.ToLower(name)] = true
			}
		}
	}
	return p.handles[kind]
}
