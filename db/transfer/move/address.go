package move

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// checkPath says why an address cannot be that of a redirect, whatever is published.
func checkPath(address string) model.Message {
	if fix := model.CheckLength(address); !fix.IsZero() {
		return fix
	}
	field := model.KindRedirects.Field("redirects").Entry[0]
	if field.Tidy(address) != address && field.Check(address).IsZero() {
		return model.Say("It has a character that an address here cannot have.")
	}
	return field.Check(address)
}

func (p *planner) canKeep(address string) bool {
	return address != "" && checkPath(address).IsZero() && p.layout.CanRedirect(address)
}

// keepAddresses makes each old address of a page, a list or a feed lead to its counterpart.
func (p *planner) keepAddresses() error {
	ours := map[string]bool{}
	remembered := model.Snapshot{p.redirects.ID: {Item: p.memory.base(p.redirects.ID)}}
	for _, redirect := range model.NewSite(remembered).Redirects {
		ours[redirect.From] = true
	}
	staffs := map[string]bool{}
	for _, redirect := range p.layout.Site().Redirects {
		staffs[redirect.From] = !ours[redirect.From]
	}
	room, lost := model.MaxListEntries-len(staffs)+len(ours), 0
	redirect := func(from, to string) {
		switch {
		case staffs[from] || !p.canKeep(from):
		case room <= 0:
			lost++
		default:
			room--
			p.plan.Addresses++
			values := map[string]string{"from": from, "to": model.EscapeURL(to), "optional": "true"}
			p.redirects.AddEntry("redirects", from, values)
		}
	}
	for _, v := range p.versions {
		p.keepAddressesOf(v, redirect)
	}
	for _, old := range p.site.Redirects {
		if to := p.targetOf(old); to != "" && p.old.exact[old.From].redirect != nil {
			redirect(old.From, to)
		}
	}
	for _, from := range slices.Sorted(maps.Keys(p.old.exact)) {
		if to := p.old.exact[from].list; to != "" {
			redirect(from, to)
		}
	}
	if lost > 0 {
		message := model.Say("The limit on redirects is %d, so some addresses of lists and feeds lead nowhere: %d.", model.MaxListEntries, lost)
		p.toDo(model.ToDo{
			Topic: model.TopicAddress, File: p.site.Entries[0].File, Item: p.redirects.ID, Message: message,
		})
	}
	return p.settle(model.MovedItem{Item: p.redirects}, p.site.Entries[0].File)
}

func (p *planner) keepAddressesOf(v *version, redirect func(from, to string)) {
	g := v.page
	if g == nil || g.gone {
		return
	}
	lang := cmp.Or(v.lang, model.English)
	for _, address := range v.Addresses {
		to := p.pathOf(g, lang)
		var why model.Message
		switch holder := p.old.exact[address].version; {
		case strings.Contains(address, "?"):
		case holder != v:
			if holder != nil && holder.page != g && address == v.address() && v.lang != "" && v.isPublic() {
				why = model.Say("%s had it too.", holder.File)
			}
		case looseAddress(address) == looseAddress(to) && !p.layout.CanRedirect(address):
			p.plan.Addresses++
		case address == "/" && g.item.ID == model.HomePage:
			p.plan.Addresses++
		case !checkPath(address).IsZero():
			why = checkPath(address)
		case !p.layout.CanRedirect(address):
			why = model.Say("Something else is published there, and this page is at %s.", to)
		case g.item.ID.Fixed():
			if to != "" {
				redirect(address, to)
			}
		default:
			p.plan.Addresses++
			g.item.AddOldAddress(model.OldAddress{Path: address, Lang: lang})
		}
		if !why.IsZero() && v.isPublic() {
			p.toDo(model.ToDo{
				Topic: model.TopicAddress, File: v.File, Line: v.Line, Item: g.item.ID,
				Message: sayAddressIsLost(address, why),
			})
		}
	}
	// Links to where it stood at an earlier move are still about.
	for _, earlier := range p.memory.base(g.item.ID).OldAddresses() {
		if _, isInUse := p.old.exact[earlier.Path]; !isInUse {
			g.item.AddOldAddress(earlier)
		}
	}
}

// isFreeForFile leaves the library out of it, which has the same files from an earlier move.
func (p *planner) isFreeForFile(address string) bool {
	return strings.HasPrefix(address, model.FilePrefix) || p.layout.CanRedirect(address)
}

func (p *planner) keepFileAddresses(a *asset) {
	if a.item.MediaType() == model.SVG { // It is not published.
		return
	}
	for _, address := range a.Addresses {
		name, isAmongOurs := strings.CutPrefix(address, model.FilePrefix)
		var why model.Message
		switch holder := p.old.exact[address]; {
		case strings.Contains(address, "?") || holder != place{} && holder.file != a.File:
			continue
		case address == a.item.LibraryPaths()[0] && a.item.Kind() == model.KindFile:
		case !checkPath(address).IsZero():
			why = checkPath(address)
		case !p.isFreeForFile(address) ||
			isAmongOurs && p.handlesOf(model.KindFile)[name] && name != strings.ToLower(a.item.Handle()):
			why = model.Say("Something else is published there.")
		default:
			a.item.AddOldAddress(model.OldAddress{Path: address})
		}
		if why.IsZero() {
			a.oldAddresses = append(a.oldAddresses, address)
			p.plan.Addresses++
		} else {
			p.toDo(model.ToDo{
				Topic: model.TopicAddress, File: a.Path, Item: a.item.ID,
				Message: sayAddressIsLost(address, why),
			})
		}
	}
}

func sayAddressIsLost(address string, why model.Message) model.Message {
	return model.Say("The address %s cannot be kept. %v", source.Excerpt(address), why)
}

// addressOf is where a link of the old site's settings leads here. It is empty if that is nowhere.
func (p *planner) addressOf(typed, language string) (address string, to *page) {
	link := parseAddress(typed)
	if link == nil {
		return "", nil
	}
	found, link := p.follow(p.top(language), link)
	switch file := p.assets[found.file]; {
	case found.version != nil:
		return p.pathOf(found.version.page, found.version.lang), found.version.page
	case file != nil && file.fault.IsZero() && p.result.Publishes(file.item.ID) &&
		len(file.oldAddresses) > 0 && file.item.MediaType() != model.SVG:
		return p.result[file.item.ID].Item.LibraryPaths()[0], nil
	case !p.isOwn(link) && body.CanLink(link.String()):
		return link.String(), nil
	case found.list == "" && p.isServed(link.Path):
		return link.Path, nil
	}
	return found.list, nil
}

func (p *planner) targetOf(old source.Redirect) string {
	to, _ := p.addressOf(old.To, "")
	field := model.KindRedirects.Field("redirects").Entry[1]
	var why model.Message
	switch {
	case to == "" || !field.Check(model.EscapeURL(to)).IsZero() || !model.CheckLength(model.EscapeURL(to)).IsZero():
		why = model.Say("It leads to nothing that is public here.")
	case looseAddress(old.From) == looseAddress(to):
		return ""
	case !p.canKeep(old.From):
		why = model.Say("That address is in use here, or is not a plain path.")
	default:
		return to
	}
	message := model.Say("The redirect from %s to %s stayed behind. %v",
		source.Excerpt(old.From), source.Excerpt(old.To), why)
	p.toDo(model.ToDo{
		Topic: model.TopicAddress, File: old.File, Line: old.Line, Item: p.redirects.ID,
		Message: message,
	})
	return ""
}
