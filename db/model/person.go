package model

// KindPerson is someone on the team.
const KindPerson Kind = "person"

var _ = declare(declaration{
	kind: KindPerson, place: 100, label: "Person",
	icon: "M7.5 4a2.8 2.8 0 100 5.6A2.8 2.8 0 007.5 4zM2.5 16.5c0-2.8 2-4.5 5-4.5s5 1.7 5 4.5M13 4.3a2.7 2.7 0 010 5M15 12.3c1.6.6 2.5 2 2.5 4.2",
	fields: []Field{
		{Key: "name", Label: "Full name", Required: true},
		{Key: "photo", Label: "Photo", Type: ImageRef},
		{Key: "jobTitle", Label: "Job title", Localised: true, Required: true},
		{Key: "bio", Label: "Biography", Type: Markdown, Localised: true},
		pageImage,
		{
			Key: "certifications", Label: "Certifications", Type: List, AddLabel: "Add a certification",
			Entry: []Field{{}}, Section: "Expertise", fact: true,
		},
		refList("services", "Services that they deliver", "Add a service", KindService),
		{
			Key: "sameAs", Label: "Public profiles", Type: List, AddLabel: "Add a profile",
			Entry: []Field{{Type: URL}}, fact: true,
		},
		{
			Key: "id", Label: "Id", Type: Slug, Required: true, Section: "Address",
			Help: "The last part of their page's address. If you change it, the old address redirects.",
		},
		hiddenField,
	},
	many: &Collection{
		Plural: "people", HandleKey: "id", TitleKey: "name", Limit: &Limit{MaxPeople, Say("people")},
		Label: "People", Lead: "Who does the work, in the order that the site shows. Agents look for names and certifications.",
		Prompt: "Name of a new person", Add: "Add person", Empty: "Nobody yet. Type a name above to add the first person. The team page appears with them.",
	},
	page: &pageRule{description: "jobTitle", body: "bio", slug: "id", read: readPerson, list: &listRule{
		title: Both("Team", "Zespół"), slug: Both("team", "zespol"), perPage: MaxPeople,
		description: Both(
			"The people of {company}, and their certifications.",
			"Ludzie, którzy tworzą {company}, i ich certyfikaty.",
		),
	}},
})

// Person is what a person's page has beside their name, job title and biography.
type Person struct {
	ID                     string
	Photo                  ItemID
	Certifications, SameAs []string
	Services               []ItemID
}

func readPerson(it Item, page *Page) {
	page.Person = &Person{
		ID: it.Handle(), Photo: ItemID(it.Get("photo")), Services: it.refs("services"),
		Certifications: readList(it, "certifications", it.Get), SameAs: readList(it, "sameAs", it.Get),
	}
}
