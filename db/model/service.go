package model

// The categories of service.
const (
	PenetrationTesting = "penetration-testing"
	Advisory           = "advisory"
)

// Categories lists the categories of service.
func Categories() []Option {
	return []Option{{PenetrationTesting, "Penetration testing"}, {Advisory, "Advisory"}}
}

var hiddenField = Field{Key: "hidden", Label: "Hide from the site", Help: "Keeps it here, but out of everything that is published.", Type: Bool, Default: byDefault("false")}

var serviceFields = []Field{
	{Key: "name", Label: "Name", Localised: true, Required: true, Section: "In the catalogue"},
	{Key: "summary", Label: "Summary", Help: "One paragraph. Agents compare services by it.", Type: Paragraph, Localised: true, Required: true},
	{Key: "id", Label: "Service id", Help: "Its address on the site and in the API, the same in both languages. Fixed once published.", Type: Slug, Required: true},
	{Key: "category", Label: "Category", Type: Choice, Options: Categories(), Required: true},
	{Key: "standards", Label: "Standards", Help: "Agents match these when a client cites one.", Type: List, AddLabel: "Add a standard", Entry: []Field{{}}},
	{Key: "deliverables", Label: "Deliverables", Help: "What the client receives.", Type: List, AddLabel: "Add a deliverable", Entry: []Field{{Localised: true}}},
	{Key: "body", Label: "Body", Type: Markdown, Localised: true, Section: "On its page"},
	hiddenField,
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

// readServicePage reads a service as the page that presents it.
func readServicePage(it Item) *Page {
	service := &Service{
		ID: it.Get("id"), Category: it.Get("category"), Name: it.text("name"), Summary: it.text("summary"),
		Standards: readList(it, "standards", it.Get), Deliverables: readList(it, "deliverables", it.text),
	}
	page := &Page{Item: it.ID, Service: service, Title: service.Name, Description: service.Summary, Body: it.text("body"), Path: Text{}}
	for _, lang := range Languages() {
		page.Path[lang] = PagePath(lang, service.ID)
	}
	return page
}
