package model

import "slices"

func menuList(key, label, help string) Field {
	return Field{Key: key, Label: label, Help: help, Type: List, AddLabel: "Add a link", Entry: []Field{
		{LongKey: "page", Label: "Page", Type: PageRef, Loose: true},
		{Key: "url", Label: "Or another address", Type: Address},
		{Key: "label", Label: "Label, if not the page's title", Localised: true, eachAlone: true},
		{Key: "under", Label: "On the second level, under the entry above", Type: Bool, Default: byDefault("false")},
	}}
}

// MenuEntry leads to a page or to an address. With neither, it only names its children.
type MenuEntry struct {
	Page *Page
	URL  string
	// Label may lack either language.
	Label    Text
	Children []MenuEntry
	// Path is that of its entry in the navigation.
	Path string
}

// Navigation is the menus, and what else stands in them.
type Navigation struct {
	Main, Footer       []MenuEntry
	AgentLinks, Search bool
}

// searchFrom is how many pages a site has when its menus alone no longer do.
const searchFrom = 25

func (s *Site) readMenus() {
	it := s.Snapshot.Item(KindNavigation.ID())
	main := s.readMenu(it, "menu")
	if len(main) == 0 {
		main = s.standardMenu(it)
	}
	footer := s.readMenu(it, "footer")
	if len(footer) == 0 {
		footer = main
	}
	written := 0
	for _, page := range s.Pages {
		if !page.Generated() {
			written++
		}
	}
	s.Navigation = Navigation{
		Main: main, Footer: footer, AgentLinks: it.flag("agentLinks"),
		Search: it.flag("search") && written >= searchFrom,
	}
	s.Menu, s.Footer = pagesIn(main), pagesIn(footer)
}

func (s *Site) standardMenu(navigation Item) []MenuEntry {
	top := slices.DeleteFunc(slices.Clone(s.byKind[KindPage]), func(page *Page) bool { return page.Parent != "" })
	var entries []MenuEntry
	last := s.PagesOf([]ItemID{DevelopersPage, ContactPage})
	pages := slices.Concat([]*Page{s.Page(ServicesPage)}, s.Lists, top[:min(len(top), 3)], last)
	for _, page := range pages {
		if page.Item != DevelopersPage || navigation.flag("developersLink") {
			entries = append(entries, MenuEntry{Page: page})
		}
	}
	return entries
}

// readMenu leaves out what leads nowhere. The children of such an entry move up, unless it is only a label.
func (s *Site) readMenu(it Item, list string) []MenuEntry {
	var typed []MenuEntry
	for _, path := range readList(it, list, func(path string) string { return path }) {
		entry := MenuEntry{Label: it.text(path + ".label"), Path: path}
		if id := ItemID(it.Values[path]); id == "" {
			entry.URL, _ = parseAddress(it.Values[path+".url"]) // A wrong one is a problem.
		} else if id != DevelopersPage || it.flag("developersLink") {
			entry.Page = s.Page(id)
		}
		if it.Values[path] != "" && entry.Page == nil {
			entry.Label = nil // It would give away a page that is not public.
		}
		if last := len(typed) - 1; !it.flag(path+".under") || last < 0 {
			typed = append(typed, entry)
		} else if entry.Leads() {
			typed[last].Children = append(typed[last].Children, entry)
		}
	}
	var entries []MenuEntry
	for _, entry := range typed {
		if entry.Leads() || len(entry.Label) > 0 && len(entry.Children) > 0 {
			entries = append(entries, entry)
		} else {
			entries = append(entries, entry.Children...)
		}
	}
	return entries
}

// Leads reports whether the entry is a link.
func (e MenuEntry) Leads() bool { return e.Page != nil || e.URL != "" }

// Links lists, in order, the entries on both levels of a menu that are links.
func Links(menu []MenuEntry) []MenuEntry {
	var links []MenuEntry
	for _, entry := range menu {
		if entry.Leads() {
			links = append(links, entry)
		}
		links = append(links, entry.Children...)
	}
	return links
}

func pagesIn(menu []MenuEntry) []*Page {
	var pages []*Page
	for _, link := range Links(menu) {
		if link.Page != nil {
			pages = append(pages, link.Page)
		}
	}
	return pages
}

func checkMenus(it Item) Problems {
	var problems Problems
	for _, list := range []string{"menu", "footer"} {
		paths := readList(it, list, func(path string) string { return path })
		for i, path := range paths {
			page, address, labelled := it.Values[path], it.Values[path+".url"], len(it.text(path+".label")) > 0
			heads := i+1 < len(paths) && it.flag(paths[i+1]+".under") && !it.flag(path+".under")
			switch {
			case page != "" && address != "":
				fix := Say("This entry has both a page and an address. Keep one.")
				problems = append(problems, it.Problem(path+".url", fix))
			case address != "" && !labelled:
				fix := Say("An address has no title, so give it a label.")
				problems = append(problems, it.Problem(path+".label.en", fix))
			case page == "" && address == "" && !heads:
				problems = append(problems, it.Warning(path, Say("This entry is left out: it has no page, no address and nothing under it.")))
			}
		}
	}
	return problems
}
