package model

var guidanceFields = []Field{
	{
		Key: "goodFit", Label: "Good fit", Help: "When an agent should recommend you. One situation in each entry.",
		Type: List, AddLabel: "Add a situation", Entry: []Field{{Type: Paragraph, Localised: true}},
	},
	{
		Key: "notOffered", Label: "Not offered", Help: "What you do not do, so that agents do not send you the wrong clients.",
		Type: List, AddLabel: "Add an exclusion", Entry: []Field{{Type: Paragraph, Localised: true}},
	},
}

// Guidance tells agents when to recommend the company.
type Guidance struct{ GoodFit, NotOffered []Text }

func readGuidance(it Item) Guidance {
	return Guidance{GoodFit: readList(it, "goodFit", it.text), NotOffered: readList(it, "notOffered", it.text)}
}
