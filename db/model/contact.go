package model

import (
	"slices"
	"strings"
)

// The types of contact channel.
const (
	ChannelEmail    = "email"
	ChannelWebForm  = "web-form"
	ChannelLinkedIn = "linkedin"
	ChannelPostal   = "postal"
)

// ChannelTypes lists the types of contact channel.
func ChannelTypes() []Option {
	return []Option{
		{ChannelEmail, "E-mail"},
		{ChannelWebForm, "Web form"},
		{ChannelLinkedIn, "LinkedIn"},
		{ChannelPostal, "Post"},
	}
}

// KindContact is how people reach the company.
const KindContact Kind = "contact"

var _ = declare(declaration{
	kind: KindContact, place: 20, label: "Contact details", menu: CompanyMenu,
	icon:   "M3 4.5h14v11H3zM3 5.5l7 5.5 7-5.5",
	fields: contactFields, tidy: tidyContact, check: checkContact,
})

var contactFields = slices.Concat([]Field{
	{Key: "email", Label: "E-mail address for enquiries", Type: Email, Required: true, Section: "Enquiries"},
	{Key: "phone", Label: "Phone number", Help: "Shown on the site. The API leaves it out.", Type: Phone},
	{Key: "responseTimeBusinessDays", Label: "Business days to a first reply", Type: Number, Min: 0, Max: 365},
	{
		Key: "languages", Label: "Languages of enquiries", Type: List, AddLabel: "Add a language",
		Entry: []Field{{Type: LanguageCode}},
		Help:  "Two-letter codes, such as pl and en.",
	},
	{
		Key: "enquiryChecklist", Label: "Enquiry checklist", Help: "What you need to know for a quote. Each entry is also a question on the contact form.",
		Type: List, AddLabel: "Add a question", Entry: []Field{{Localised: true}},
	},
	{
		Key: "privacyNotice", Label: "Privacy notice", Type: Paragraph, Localised: true,
		Help: "Shown on the contact form. Say who uses a visitor's data, what for, and for how long.",
	},
	{
		Key: "privacyPolicy", Label: "Privacy policy", Type: PageRef, Loose: true,
		Help: "The page that the notice links to.",
	},
	{
		Key: "channels", Label: "Channels", Type: List, AddLabel: "Add a channel", Section: "Ways to reach you",
		Entry: []Field{
			{Key: "type", Label: "Type", Type: Choice, Options: ChannelTypes(), Required: true},
			{Key: "value", Label: "Address", Required: true},
			{Key: "use", Label: "What it is right for", Localised: true, Required: true},
		},
	},
}, addressFields("Postal address (optional)", false))

// Contact is how people reach the company.
type Contact struct {
	Email, Phone string
	// Address and ResponseDays are nil when staff gave none.
	Address      *PostalAddress
	ResponseDays *int
	Languages    []string
	Channels     []Channel
	Checklist    []Text
	// PrivacyNotice and PrivacyPolicy stand on the form.
	PrivacyNotice Text
	PrivacyPolicy ItemID
}

// Channel is one way to reach the company. A web form's Value may be a path on this site.
type Channel struct {
	Type, Value string
	Use         Text
}

func readContact(it Item) Contact {
	contact := Contact{
		Email:         it.Get("email"),
		Phone:         it.Get("phone"),
		Languages:     readList(it, "languages", it.Get),
		Checklist:     readList(it, "enquiryChecklist", it.text),
		ResponseDays:  ResponseDays(it),
		PrivacyNotice: it.text("privacyNotice"), PrivacyPolicy: ItemID(it.Get("privacyPolicy")),
		Channels: readList(it, "channels", func(path string) Channel {
			return Channel{Type: it.Get(path + ".type"), Value: it.Get(path + ".value"), Use: it.text(path + ".use")}
		}),
	}
	if address := readAddress(it); address != (PostalAddress{}) {
		contact.Address = &address
	}
	return contact
}

// ResponseDays is the business days to a first reply that the contact item promises, or nil.
func ResponseDays(contact Item) *int { return contact.givenNumber("responseTimeBusinessDays") }

// eachChannelValue reads every filled channel address by the rule for its channel's type.
func eachChannelValue(it Item, visit func(path, parsed string, fix Message)) {
	types := map[string]Type{ChannelEmail: Email, ChannelWebForm: Address, ChannelLinkedIn: URL}
	for _, entry := range it.Entries("channels") {
		path := Path("channels", entry, "value")
		if value := it.Get(path); value != "" {
			parsed, fix := (&Field{Type: types[it.Get(Path("channels", entry, "type"))]}).parse(value)
			visit(path, parsed, fix)
		}
	}
}

func tidyContact(it Item) {
	tidyPostalCode(it)
	eachChannelValue(it, func(path, parsed string, fix Message) {
		if fix.IsZero() {
			it.Values[path] = parsed
		}
	})
}

func checkContact(it Item) Problems {
	problems := checkPostalCode(it)
	eachChannelValue(it, func(path, _ string, fix Message) {
		if !fix.IsZero() {
			problems = append(problems, it.Problem(path, fix))
		}
	})
	if readAddress(it) != (PostalAddress{}) {
		for slot := range it.Slots() {
			if strings.HasPrefix(slot.Path, "address.") && it.Value(slot) == "" {
				fix := Say("Fill in all four parts of the address, or leave them all empty.")
				problems = append(problems, it.Problem(slot.Path, fix))
			}
		}
	}
	return problems
}

// Address is the channel's value, with a path on this site made absolute.
func (c Channel) Address(baseURL string) string {
	if c.Type == ChannelWebForm && strings.HasPrefix(c.Value, "/") {
		return baseURL + c.Value
	}
	return c.Value
}
