package model

import "slices"

// KindNavigation is the menus, and the order of the kinds that staff arrange.
const KindNavigation Kind = "navigation"

var _ = declare(declaration{
	kind: KindNavigation, place: 200, label: "Navigation", menu: SiteMenu,
	icon:   "M3 5h14M3 10h14M3 15h9",
	fields: navigationFields, check: checkMenus,
})

var navigationFields = []Field{
	menuList("menu", "Main menu", "While this is empty, the menu shows Services, your lists of articles and people, your first three pages, Developers and Contact."),
	menuList("footer", "Footer links", "While this is empty, the footer repeats the main menu."),
	{
		Key: "developersLink", Label: "Show the developers page in the menus", Type: Bool,
		Default: byDefault("true"), Section: "Also in the menus",
		Help: "The page stays on the site either way.",
	},
	{
		Key: "agentLinks", Label: "Show the links for agents in the footer", Type: Bool,
		Default: byDefault("true"),
		Help:    "Agents find those files either way.",
	},
	{
		Key: "search", Label: "Offer search", Type: Bool, Default: byDefault("true"),
		Help: "It appears once the site has 25 pages.",
	},
	{Key: "services", Label: "Order of services", Type: List, Managed: true, Entry: []Field{{Type: PageRef}}},
	{Key: "pages", Label: "Order of pages", Type: List, Managed: true, Entry: []Field{{Type: PageRef}}},
	{Key: "people", Label: "Order of people", Type: List, Managed: true, Entry: []Field{{Type: PageRef}}},
}

func orderKey(kind Kind) string { return kind.Collection().Plural }

// Arranged reports whether staff give the kind's items their order, which the navigation then holds under its plural.
func (k Kind) Arranged() bool { return k.Many() && KindNavigation.Field(orderKey(k)) != nil }

func (it Item) order(kind Kind) []ItemID { return it.refs(orderKey(kind)) }

// SetOrder records, in the navigation, the order of a kind that is Arranged.
func (it Item) SetOrder(kind Kind, ids []ItemID) {
	list := orderKey(kind)
	entries := make([]string, len(ids))
	for i, id := range ids {
		// The entry's id comes from the item's, so that a move shows and merges as a move.
		entries[i] = entryIDFor(string(id))
		it.Values[Path(list, entries[i])] = string(id)
	}
	it.SetEntries(list, entries)
}

// Moved swaps an element with the one above (-1) or below it (1), if there is one.
func Moved[T comparable](list []T, element T, step int) []T {
	from := slices.Index(list, element)
	if to := from + step; from >= 0 && to >= 0 && to < len(list) {
		list[from], list[to] = list[to], list[from]
	}
	return list
}
