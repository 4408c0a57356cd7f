package model

var redirectFields = []Field{{
	Key: "redirects", Label: "Redirects", Help: "For the addresses of an old site. A page whose slug you change gets its redirect by itself.",
	Type: List, AddLabel: "Add a redirect", Entry: []Field{
		{Key: "from", Label: "Old path", Type: SitePath, Required: true},
		{Key: "to", Label: "New path or web address", Type: Address, Required: true},
	},
}}

// Redirect is one that staff added.
type Redirect struct {
	// Entry is its path in the item, for problems.
	Entry    string
	From, To string
}

func readRedirects(it Item) []Redirect {
	return readList(it, "redirects", func(path string) Redirect {
		return Redirect{Entry: path, From: it.Get(path + ".from"), To: it.Get(path + ".to")}
	})
}
