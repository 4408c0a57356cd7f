package model

var termsFields = []Field{
	{
		Key: "terms.priceFrom", Label: "Lowest price", Type: Number, Max: 1_000_000_000,
		Section: "Terms",
		Help:    "A whole amount. Agents prefer a firm that gives one.",
	},
	{Key: "terms.currency", Label: "Currency", Help: "Three letters, such as PLN or EUR.", Type: Currency},
	{Key: "terms.daysMin", Label: "Fewest days of work", Type: Number, Min: 1, Max: 1000},
	{Key: "terms.daysMax", Label: "Most days of work", Type: Number, Min: 1, Max: 1000},
	{Key: "terms.leadTimeDays", Label: "Days until work can start", Type: Number, Max: 1000},
	{Key: "sampleReport", Label: "Sample report", Type: Ref, To: KindFile},
	{
		Key: "terms.retest", Label: "Retest", Type: Paragraph, Localised: true,
		Help: "Whether checking the fixes is included, and for how long.",
	},
}

// Terms are what a service costs and takes. A number is nil where staff gave none.
type Terms struct {
	PriceFrom, DaysMin, DaysMax, LeadTimeDays *int
	Currency                                  string
	Retest                                    Text
	SampleReport                              ItemID
}

// Stated reports whether anything but a sample report is given.
func (t Terms) Stated() bool {
	return t.PriceFrom != nil || t.DaysMin != nil || t.DaysMax != nil || t.LeadTimeDays != nil || len(t.Retest) > 0
}

func readTerms(it Item) Terms {
	return Terms{
		PriceFrom: it.givenNumber("terms.priceFrom"), Currency: it.Get("terms.currency"),
		DaysMin: it.givenNumber("terms.daysMin"), DaysMax: it.givenNumber("terms.daysMax"),
		LeadTimeDays: it.givenNumber("terms.leadTimeDays"), Retest: it.text("terms.retest"),
		SampleReport: ItemID(it.Get("sampleReport")),
	}
}

func checkTerms(it Item) Problems {
	var problems Problems
	terms := readTerms(it)
	if terms.PriceFrom != nil && terms.Currency == "" {
		fix := Say("Say which currency the price is in, such as PLN or EUR.")
		problems = append(problems, it.Problem("terms.currency", fix))
	}
	if terms.DaysMin != nil && terms.DaysMax != nil && *terms.DaysMax < *terms.DaysMin {
		fix := Say("This is less than the fewest days. Correct one of the two.")
		problems = append(problems, it.Problem("terms.daysMax", fix))
	}
	return problems
}
