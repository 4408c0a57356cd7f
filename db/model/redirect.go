package model

// KindRedirects is an old site's addresses.
const KindRedirects Kind = "redirects"

var _ = declare(declaration{
	kind: KindRedirects, place: 220, label: "Redirects", menu: SiteMenu,
	icon:   "M4 16v-4a4 4 0 014-4h8M12.5 4.5L16 8l-3.5 3.5",
	fields: redirectFields, form: BareList,
})

var redirectFields = []Field{{
	Key: "redirects", Label: "Redirects", Help: "For the addresses of an old site. A page whose slug you change gets its redirect by itself.",
	Type: List, AddLabel: "Add a redirect", Entry: []Field{
		{Key: "from", Label: "Old path", Type: SitePath, Required: true},
		{Key: "to", Label: "New path or web address", Type: Address, Required: true},
		{Key: "optional", Label: "Pass over it while its target is not on the site", Type: Bool, Default: byDefault("false")},
	},
}}

// Redirect is one that staff added.
type Redirect struct {
	// Entry is its path in the item, for problems.
	Entry    string
	From, To string
	// Optional makes it lapse, and not block a publish, when it cannot work.
	Optional bool
}

func readRedirects(it Item) []Redirect {
	return readList(it, "redirects", func(path string) Redirect {
		return Redirect{Entry: path, From: it.Get(path + ".from"), To: it.Get(path + ".to"), Optional: it.flag(path + ".optional")}
	})
}
