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
		{
			Key: "optional", Label: "Pass over it while its target is not on the site", Type: Bool,
			Default: byDefault("false"),
		},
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
		return Redirect{
			Entry: path, From: it.Get(path + ".from"), To: it.Get(path + ".to"),
			Optional: it.flag(path + ".optional"),
		}
	})
}

// ParseRedirect reads the two ends of one as they were typed.
func ParseRedirect(from, to string) (Redirect, error) {
	var ends [2]string
	for i, typed := range []string{from, to} {
		field := &redirectFields[0].Entry[i]
		ends[i] = field.Tidy(typed)
		if ends[i] == "" {
			return Redirect{}, Say("Choose a page, or type an address.")
		}
		if fix := field.Check(ends[i]); !fix.IsZero() {
			return Redirect{}, fix
		}
	}
	return Redirect{From: ends[0], To: ends[1]}, nil
}

// AddTo puts the redirect into the redirects item, unless it is there.
func (r Redirect) AddTo(it Item) (Item, error) {
	for _, other := range readRedirects(it) {
		if other.From == r.From && other.To == r.To {
			return it, nil
		} else if other.From == r.From {
			return it, Say("%s already redirects to %s. Change that under Redirects.", other.From, other.To)
		}
	}
	list, entry := redirectFields[0].Key, NewEntryID()
	it.SetEntries(list, append(it.Entries(list), entry))
	it.Values[Path(list, entry, "from")] = r.From
	it.Values[Path(list, entry, "to")] = r.To
	return it, nil
}
