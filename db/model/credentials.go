package model

import "time"

// KindCredentials is what others say of the company.
const KindCredentials Kind = "credentials"

var _ = declare(declaration{
	kind: KindCredentials, place: 15, label: "Credentials", menu: CompanyMenu,
	icon: "M10 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM7.2 10.6L6 17.5l4-2 4 2-1.2-6.9",
	fields: []Field{
		{
			Key: "accreditations", Label: "Accreditations",
			Help: "The company's own. A person's certifications go on their page.",
			Type: List, AddLabel: "Add an accreditation", Section: "Standing", Entry: []Field{
				{Key: "name", Label: "Name", Required: true},
				{Key: "issuer", Label: "Issued by"},
				{Key: "validUntil", Label: "Valid until", Type: Date},
				{Key: "url", Label: "Where it can be checked", Type: URL},
			},
		},
		{
			Key: "insurance", Label: "Insurance", Type: Paragraph, Localised: true,
			Help: "What cover you hold, and for how much.",
		},
		{
			Key: "clients", Label: "Clients", Help: "Only those who have agreed to be named.",
			Type: List, AddLabel: "Add a client", Section: "References", Entry: []Field{
				{Key: "name", Label: "Name", Required: true},
				{Key: "logo", Label: "Logo", Type: ImageRef},
			},
		},
		{Key: "testimonials", Label: "Testimonials", Type: List, AddLabel: "Add a testimonial", Entry: []Field{
			{Key: "quote", Label: "Quote", Type: Paragraph, Localised: true, Required: true},
			{Key: "name", Label: "Who said it", Required: true},
			{Key: "service", Label: "About the service", Type: Ref, To: KindService, Loose: true},
			{Key: "role", Label: "Their role and company", Localised: true},
		}},
	},
	warn: warnOfExpiry,
})

// Credentials are the company's accreditations, insurance and references.
type Credentials struct {
	Accreditations []Accreditation
	Insurance      Text
	Clients        []Client
	Testimonials   []Testimonial
}

// Accreditation is one that the company holds.
type Accreditation struct{ Name, Issuer, ValidUntil, URL string }

// Client is one that may be named.
type Client struct {
	Name string
	Logo ItemID
}

// Testimonial is what a client has said.
type Testimonial struct {
	Quote, Role Text
	Name        string
	Service     ItemID
}

// Empty reports whether there are none.
func (c Credentials) Empty() bool {
	return len(c.Accreditations)+len(c.Insurance)+len(c.Clients)+len(c.Testimonials) == 0
}

func readCredentials(it Item) Credentials {
	return Credentials{
		Insurance: it.text("insurance"),
		Accreditations: readList(it, "accreditations", func(path string) Accreditation {
			return Accreditation{
				it.Get(path + ".name"), it.Get(path + ".issuer"), it.Get(path + ".validUntil"),
				it.Get(path + ".url"),
			}
		}),
		Clients: readList(it, "clients", func(path string) Client {
			return Client{it.Get(path + ".name"), ItemID(it.Get(path + ".logo"))}
		}),
		Testimonials: readList(it, "testimonials", func(path string) Testimonial {
			return Testimonial{
				it.text(path + ".quote"), it.text(path + ".role"), it.Get(path + ".name"),
				ItemID(it.Get(path + ".service")),
			}
		}),
	}
}

func warnOfExpiry(it Item, now time.Time) Problems {
	var warnings Problems
	for _, entry := range it.Entries("accreditations") {
		path := Path("accreditations", entry, "validUntil")
		last, err := time.Parse(time.DateOnly, it.Get(path))
		if err == nil && !now.Before(last.AddDate(0, 0, 1)) {
			name := it.Get(Path("accreditations", entry, "name"))
			fix := Say("%s expired on %s. Enter its new date, or remove it.", name, it.Get(path))
			warnings = append(warnings, it.Warning(path, fix))
		}
	}
	return warnings
}
