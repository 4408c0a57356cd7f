package model

// Type says how a field is typed, tidied and checked.
type Type int

// The types of field.
const (
	Line      Type = iota // one line of plain text
	Paragraph             // plain text that may hold line breaks
	Markdown
	List // entries, each with the fields in Field.Entry
	Choice
	Bool // "true" or "false"
	Number
	Date // YYYY-MM-DD
	Slug
	Email
	URL
	NIP
	VAT
	REGON
	KRS
	Country
	Region
	LanguageCode
	Colour
	TimeZone
	CrawlerToken
	SitePath // a path on this site
	Address  // a path on this site, or a URL
	PageRef  // the ItemID of any item that is a page
	ImageRef // the ItemID of an image
	Ref      // the ItemID of an item of the kind in Field.To
	Moment   // RFC 3339
	Tag
	Currency
	FileName
	CVE
	CWE
	CVSS
	Phone
	CSS
)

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

// Check says how to fix a value that the field cannot hold.
func (f *Field) Check(value string) Message {
	if _, fix := f.parse(value); !fix.IsZero() {
		return fix
	}
	return CheckLength(value)
}

// Option is one value of a Choice.
type Option struct{ Value, Label string }

// IsProse reports whether the field is text that needs translating.
func (f *Field) IsProse() bool { return f.Localised && f.Type != Slug }

// IsRef reports whether the field holds the ItemID of another item.
func (f *Field) IsRef() bool { return f.Type == PageRef || f.Type == ImageRef || f.Type == Ref }

// Targets lists the kinds of item that the field can refer to.
func (f *Field) Targets() []Kind {
	switch f.Type {
	case PageRef:
		return KindsWhere(Kind.HasPage)
	case ImageRef:
		return []Kind{KindImage}
	case Ref:
		return []Kind{f.To}
	}
	return nil
}

// Langs lists the languages that the field has a value for: one empty Lang if it is not localised.
func (f *Field) Langs() []Lang {
	if f.Localised {
		return Languages()
	}
	return []Lang{""}
}

func byDefault(value string) Text { return Text{"": value} }

// Slot is one value of one item: a field, in one list entry and one language.
type Slot struct {
	// Path is its key in Item.Values, such as "summary.pl" or "founders.k3f9a2bc.name".
	Path  string
	Field *Field
	Lang  Lang
	// List, Entry and Position (from 1) place a slot that is part of a list.
	List     *Field
	Entry    string
	Position int
}

// FieldPath is the path without its language.
func (s Slot) FieldPath() string {
	if s.Lang == "" {
		return s.Path
	}
	return s.Path[:len(s.Path)-len(s.Lang)-1]
}

// In is the same slot in another language.
func (s Slot) In(lang Lang) Slot {
	s.Path, s.Lang = Path(s.FieldPath(), string(lang)), lang
	return s
}

// FieldLabel names the slot's field, and its place if it is in a list.
func (s Slot) FieldLabel() Message {
	switch {
	case s.List == nil:
		return Message{Format: s.Field.Label}
	case s.Field.Label == "":
		return Say("%v, entry %d", Message{Format: s.List.Label}, s.Position)
	default:
		return Say("%v, entry %d: %v", Message{Format: s.List.Label}, s.Position, Message{Format: s.Field.Label})
	}
}

// Label is FieldLabel with the language.
func (s Slot) Label() Message {
	if s.Lang == "" {
		return s.FieldLabel()
	}
	return Say("%v (%v)", s.FieldLabel(), s.Lang.Name())
}

// Path joins the parts of a slot's path, skipping empty ones.
func Path(first string, rest ...string) string {
	for _, part := range rest {
		if part != "" {
			first += "." + part
		}
	}
	return first
}
