package model

// An old site's addresses are kept with the item that they lead to. So they redirect exactly while it is
// public, follow it when it moves, and give nothing away while it is hidden.

const oldAddressesKey = "oldAddresses"

var oldPathField = Field{LongKey: "path", Label: "Old path", Type: SitePath}

func oldAddressesField(entry ...Field) Field {
	return Field{
		Key: oldAddressesKey, Label: "Addresses on the old site",
		Help: "Each redirects here while this is on the site.",
		Type: List, AddLabel: "Add an address", Entry: entry, Section: "Moved in", WhenFilled: true, offPage: true,
	}
}

// addOldAddresses gives them to a kind whose items have an address.
func (d *declaration) addOldAddresses() {
	switch {
	case d.page != nil:
		language := Field{
			Key: "language", Label: "Leads to the page in", Type: Choice,
			Options: []Option{{string(English), "English"}, {string(Polish), "Polish"}},
		}
		d.fields = append(d.fields, oldAddressesField(oldPathField, language))
	case d.many != nil && d.many.Prefix != "":
		d.fields = append(d.fields, oldAddressesField(oldPathField))
	}
}

// OldAddress is a path of the site that an item was moved in from. Lang is empty for an image or a file.
type OldAddress struct {
	Path string
	Lang Lang
}

// OldAddresses lists those that lead to the item.
func (it Item) OldAddresses() []OldAddress {
	if it.Values[oldAddressesKey] == "" {
		return nil
	}
	return readList(it, oldAddressesKey, func(path string) OldAddress {
		return OldAddress{Path: it.Values[path], Lang: Lang(it.Values[path+".language"])}
	})
}

// AddOldAddress does nothing if the item has that path already.
func (it Item) AddOldAddress(address OldAddress) {
	it.AddEntry(oldAddressesKey, address.Path, map[string]string{"": address.Path, "language": string(address.Lang)})
}
