package model

// Field describes one thing that an item holds.
type Field struct {
	// Key is the field's name in the content file; a dot nests it in an object. It is empty
	// for the only field of a list's entries, or for the one that was once their only one.
	Key string
	// LongKey names such a first field in the content file, in an entry that has more than it.
	LongKey string
	Label   string
	Help    string
	Type    Type
	// Localised fields hold a value per language.
	Localised bool
	Required  bool
	// Default stands in while the field is empty. A field that is not localised keeps it under "".
	Default Text
	Options []Option
	// Min and Max bound a Number.
	Min, Max int
	// Entry describes each entry of a List, and AddLabel the button that adds one.
	Entry    []Field
	AddLabel string
	// To is the kind that a Ref leads to. The site can do without the target of a Loose reference.
	To    Kind
	Loose bool
	// Only is the media type that a Ref to a file must have, if any.
	Only string
	// Section starts a new part of the form.
	Section string
	// Managed fields are set by a screen of their own, not by the item's form.
	Managed bool
	// WhenFilled fields are on the form only while they have a value.
	WhenFilled bool

	// fact puts the field into its page's panel, labelled by the site's wording of the same key.
	fact bool
	// eachAlone lets a localised field be filled in one language only.
	eachAlone bool
	// offPage is set if the field changes nothing that the item's page says.
	offPage bool
	// alwaysShown is for the fields that the first ledgers put into a page's digest even while empty.
	alwaysShown bool
}

// Langs lists the languages that the field has a value for: one empty Lang if it is not localised.
func (f *Field) Langs() []Lang {
	if f.Localised {
		return Languages()
	}
	return []Lang{""}
}

func byDefault(value string) Text { return Text{"": value} }

func (f Field) helped(help string) Field {
	f.Help = help
	return f
}
