package move

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// addMenus leaves alone a menu that staff made before the first move.
func (p *planner) addMenus() error {
	it := model.NewItem(model.KindNavigation.ID())
	for list, entries := range map[string][]source.MenuEntry{"menu": p.site.Menu, "footer": p.site.Footer} {
		if p.Drafts[it.ID].Item.Values[list] == "" || p.memory.base(it.ID).Values[list] != "" {
			p.addMenu(it, list, entries)
		} else if len(entries) > 0 {
			p.noteMenu(model.Say("The old site's menu stayed behind, since this site has its own."))
		}
	}
	p.noteUnreachable(it)
	return p.settle(model.MovedItem{Item: it}, p.site.Entries[0].File)
}

// noteUnreachable finds the pages that a buyer needs, and that neither of the old site's menus leads to.
func (p *planner) noteUnreachable(navigation model.Item) {
	if navigation.Values["menu"] == "" {
		return
	}
	for _, id := range []model.ItemID{model.ServicesPage, model.ContactPage} {
		leadsThere := func(reference model.Reference) bool { return reference.Target == id }
		if !slices.ContainsFunc(navigation.References(), leadsThere) {
			p.noteMenu(model.Say(
				"The old site's menu takes the place of the standard one, and does not lead to “%v”. Add it under Navigation if visitors should find it.",
				p.Drafts.Item(id).Called()))
		}
	}
}

func (p *planner) noteMenu(message model.Message) {
	p.toDo(model.ToDo{Topic: model.TopicLink, Item: model.KindNavigation.ID(), Message: message})
}

// addMenu makes one menu of those of both languages: a second entry for the same place only gives its label.
func (p *planner) addMenu(it model.Item, list string, entries []source.MenuEntry) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry source.MenuEntry) bool {
		return !source.IsOurs(cmp.Or(entry.Language, p.language))
	})
	paths, hasTop := map[string]string{}, false
	for i, entry := range entries {
		lang, label := cmp.Or(entry.Language, p.language), source.Excerpt(body.Words(entry.Label))
		heads := !entry.Under && i+1 < len(entries) && entries[i+1].Under
		page, address := p.menuTarget(entry)
		if page == "" && (label == "" || address == "" && !heads) {
			hasTop = hasTop && entry.Under
			p.noteMenu(model.Say("The menu entry “%s” stayed behind: %s leads to nothing that is public here.", label, source.Excerpt(entry.Address)))
			continue
		}
		// Headings have nothing to be known by but their first entry.
		identity := cmp.Or(string(page), address)
		if identity == "" {
			page, address := p.menuTarget(entries[i+1])
			identity = "above " + string(page) + address
		}
		if paths[identity] == "" && len(paths) < model.MaxListEntries {
			it.AddEntry(list, identity, map[string]string{"": string(page), "url": address})
			added := it.Entries(list)
			paths[identity] = model.Path(list, added[len(added)-1])
			if entry.Under && hasTop {
				it.Values[paths[identity]+".under"] = "true"
			}
			hasTop = hasTop || !entry.Under
		}
		field := paths[identity] + ".label." + lang
		if page == "" || label != p.layout.Site().Page(page).Title[model.Lang(lang)] {
			it.Values[field] = cmp.Or(it.Values[field], label)
		}
	}
}

// menuTarget is a page if it can be, so that the entry follows it and its language.
func (p *planner) menuTarget(entry source.MenuEntry) (page model.ItemID, address string) {
	if strings.Trim(entry.Address, "# ") == "" {
		return "", ""
	}
	address, to := p.addressOf(entry.Address, entry.Language)
	if to != nil && address != "" {
		return to.item.ID, ""
	}
	for _, list := range append(slices.Clone(p.layout.Site().Lists), p.layout.Site().Page(model.HomePage)) {
		if address == list.Path[model.English] || address == list.Path[model.Polish] {
			return list.Item, ""
		}
	}
	address = model.EscapeURL(address)
	field := model.KindNavigation.Field("menu").Entry[1]
	if !field.Check(address).IsZero() || !model.CheckLength(address).IsZero() {
		return "", ""
	}
	return "", address
}
