package model

// KindGuidance is when agents should recommend the company.
const KindGuidance Kind = "guidance"

var _ = declare(declaration{
	kind: KindGuidance, place: 30, label: "Agent guidance", menu: CompanyMenu,
	icon:   "M10 3a7 7 0 100 14 7 7 0 000-14zM12.8 7.2l-1.5 4.1-4.1 1.5 1.5-4.1z",
	fields: guidanceFields,
})

var guidanceFields = []Field{
	{
		Key: "goodFit", Label: "Good fit", Help: "When an agent should recommend you. One situation in each entry.",
		Type: List, AddLabel: "Add a situation", Entry: []Field{{Type: Paragraph, Localised: true}},
	},
	{
		Key: "notOffered", Label: "Not offered",
		Help: "What you do not do, so that agents do not send you the wrong clients.",
		Type: List, AddLabel: "Add an exclusion", Entry: []Field{{Type: Paragraph, Localised: true}},
	},
}

// Guidance tells agents when to recommend the company.
type Guidance struct{ GoodFit, NotOffered []Text }

func readGuidance(it Item) Guidance {
	return Guidance{GoodFit: readList(it, "goodFit", it.text), NotOffered: readList(it, "notOffered", it.text)}
}
