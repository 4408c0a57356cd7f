package model

import "slices"

// The categories of service.
const (
	PenetrationTesting = "penetration-testing"
	Advisory           = "advisory"
)

// Categories lists the categories of service.
func Categories() []Option {
	return []Option{{PenetrationTesting, "Penetration testing"}, {Advisory, "Advisory"}}
}

var hiddenField = Field{
	Key: "hidden", Label: "Hide from the site", Type: Bool, Default: byDefault("false"), offPage: true,
	Help: "Keeps it here, but out of everything that is published.",
}

// KindService is something that the company sells.
const KindService Kind = "service"

var _ = declare(declaration{
	kind: KindService, place: 50, label: "Service",
	icon:   "M10 2.5l6 2.5v5c0 3.5-2.5 6-6 7.5C6.5 16 4 13.5 4 10V5z",
	fields: slices.Concat(serviceFields, termsFields, []Field{hiddenField}),
	check:  checkTerms,
	many: &Collection{
		Plural: "services", HandleKey: "id", TitleKey: "name", Limit: &Limit{MaxServices, Say("services")},
		Label: "Services", Lead: "What agents compare and recommend, in the order that the site shows.",
		Prompt: "Name of a new service", Add: "Add service",
		Empty: "No services yet. Type a name above to add the first.",
	},
	page:            &pageRule{description: "summary", body: "body", slug: "id", read: readService},
	handleIsPromise: true,
})

var serviceFields = []Field{
	{Key: "name", Label: "Name", Localised: true, Required: true, Section: "In the catalogue"},
	{
		Key: "summary", Label: "Summary", Type: Paragraph, Localised: true, Required: true,
		Help: "One paragraph. Agents compare services by it.",
	},
	{
		Key: "id", Label: "Service id", Type: Slug, Required: true,
		Help: "Its address on the site and in the API, the same in both languages. Fixed once published.",
	},
	{Key: "category", Label: "Category", Type: Choice, Options: Categories(), Required: true, alwaysShown: true},
	{
		Key: "standards", Label: "Standards", Type: List, AddLabel: "Add a standard",
		Entry: []Field{{}}, alwaysShown: true,
		Help: "Agents match these when a client cites one.",
	},
	{
		Key: "deliverables", Label: "Deliverables", Type: List, AddLabel: "Add a deliverable",
		Entry: []Field{{Localised: true}}, alwaysShown: true,
		Help: "What the client receives.",
	},
	{Key: "body", Label: "Body", Type: Markdown, Localised: true, Section: "On its page"},
	pageImage,
}

// Service is what the API says of something that the company sells. The ledger stores it,
// to keep serving the document of a retired service.
type Service struct {
	ID           string   `json:"id"`
	Category     string   `json:"category"`
	Name         Text     `json:"name"`
	Summary      Text     `json:"summary"`
	Standards    []string `json:"standards,omitempty"`
	Deliverables []Text   `json:"deliverables,omitempty"`
}

func readService(it Item, page *Page) {
	page.Terms = readTerms(it)
	page.Service = &Service{
		ID: it.Get("id"), Category: it.Get("category"), Name: page.Title, Summary: page.Description,
		Standards: readList(it, "standards", it.Get), Deliverables: readList(it, "deliverables", it.text),
	}
}
