package model

// KindAdvisory is an article that discloses a vulnerability.
const KindAdvisory Kind = "advisory"

var _ = declare(declaration{
	kind: KindAdvisory, place: 80, label: "Security advisory",
	icon: "M10 3l7.5 13.5h-15zM10 8.5v3.5M10 14.3h.01",
	fields: articleFields(
		Field{Key: "vendor", Label: "Vendor", Section: "The vulnerability", fact: true},
		Field{Key: "product", Label: "Product", fact: true},
		Field{Key: "affected", Label: "Affected versions", fact: true},
		Field{Key: "fixed", Label: "Fixed in", fact: true},
		Field{
			Key: "cvss", Label: "CVSS vector", Type: CVSS, fact: true,
			Help: "Version 3.0, 3.1 or 4.0. The score and the severity are worked out from it.",
		},
		Field{
			Key: "cve", Label: "CVE ids", Type: List, AddLabel: "Add a CVE id",
			Entry: []Field{{Type: CVE}}, fact: true,
		},
		Field{
			Key: "cwe", Label: "CWE ids", Type: List, AddLabel: "Add a CWE id",
			Entry: []Field{{Type: CWE}}, fact: true,
		},
		Field{Key: "timeline", Label: "Disclosure timeline", Type: List, AddLabel: "Add an event", Entry: []Field{
			{Key: "date", Label: "Date", Type: Date, Required: true},
			{Key: "event", Label: "What happened", Localised: true, Required: true},
		}},
	),
	many: &Collection{
		Plural: "advisories", HandleKey: "id", TitleKey: "title", Limit: pageLimit,
		Label: "Advisories", Lead: "Vulnerabilities that you have found. An embargo keeps one off the site until its time.",
		Prompt: "Title of a new advisory", Add: "Add advisory",
		Empty: "No advisories yet. Type a title above to start the first. Nothing is public until you publish it.",
	},
	page: articlePage(listRule{
		title: Both("Advisories", "Podatności"), slug: Both("advisories", "podatnosci"), perPage: 50,
		description: Both(
			"Vulnerabilities that {company} has found and reported.",
			"Podatności, które wykrywa i zgłasza {company}.",
		),
	}, readFinding),
})

// Finding is the facts of an advisory.
type Finding struct {
	Vendor, Product, Affected, Fixed string
	CVE, CWE                         []string
	// Rating is nil unless it has a correct CVSS vector.
	Rating   *Rating
	Timeline []Milestone
}

// Milestone is one step of a disclosure.
type Milestone struct {
	Date  string
	Event Text
}

func readFinding(it Item, page *Page) {
	page.Finding = &Finding{
		Vendor: it.Get("vendor"), Product: it.Get("product"), Affected: it.Get("affected"), Fixed: it.Get("fixed"),
		CVE: readList(it, "cve", it.Get), CWE: readList(it, "cwe", it.Get), Rating: Rate(it.Get("cvss")),
		Timeline: readList(it, "timeline", func(path string) Milestone {
			return Milestone{Date: it.Get(path + ".date"), Event: it.text(path + ".event")}
		}),
	}
}
