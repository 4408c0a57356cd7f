package model

// KindCaseStudy is an article about work done for a client.
const KindCaseStudy Kind = "case-study"

var _ = declare(declaration{
	kind: KindCaseStudy, place: 90, label: "Case study",
	icon: "M3 6.5h14V16H3zM7.5 6.5V4h5v2.5M3 11h14",
	fields: articleFields(
		Field{
			Key: "client", Label: "Client", Section: "The engagement", fact: true,
			Help: "Leave it empty if they may not be named.",
		},
		Field{Key: "industry", Label: "Industry", Localised: true, fact: true},
		Field{
			Key: "outcome", Label: "Outcome", Type: Paragraph, Localised: true, fact: true,
			Help: "What changed for the client, in a sentence or two.",
		},
	),
	many: &Collection{
		Plural: "caseStudies", HandleKey: "id", TitleKey: "title", Limit: pageLimit,
		Label: "Case studies", Lead: "Work that you have done, and what came of it.",
		Prompt: "Title of a new case study", Add: "Add case study",
		Empty: "No case studies yet. Type a title above to start the first.",
	},
	page: articlePage(listRule{
		title: Both("Case studies", "Realizacje"), slug: Both("case-studies", "realizacje"), perPage: 20,
		description: Both(
			"Work that {company} has done, and what came of it.",
			"Projekty, które ma za sobą {company}, i ich rezultaty.",
		),
	}, nil),
})
