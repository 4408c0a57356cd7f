package model

import "slices"

// KindCompany is who the site speaks for.
const KindCompany Kind = "company"

var _ = declare(declaration{
	kind: KindCompany, place: 10, label: "Company", menu: CompanyMenu,
	icon:   "M4 17V3h8v14M12 8h4v9M2.5 17h15M7 6.5h2M7 10h2M7 13.5h2",
	fields: companyFields, tidy: tidyPostalCode, check: checkCompany,
})

var companyFields = slices.Concat([]Field{
	{Key: "name", Label: "Trading name", Required: true, Section: "Profile"},
	{Key: "legalName", Label: "Legal name", Help: "As it stands in the register.", Required: true},
	{
		Key: "description", Label: "Description", Type: Paragraph, Localised: true,
		Help: "What the company does, in a sentence or two. Agents quote this first.",
	},
	{Key: "email", Label: "E-mail address", Type: Email, Required: true},
}, addressFields("Registered office", true), []Field{
	{Key: "identifiers.taxID", Label: "NIP", Type: NIP, Section: "Registration"},
	{Key: "identifiers.vatID", Label: "EU VAT number", Help: "PL followed by the NIP.", Type: VAT},
	{Key: "identifiers.regon", Label: "REGON", Type: REGON},
	{Key: "identifiers.krs", Label: "KRS number", Type: KRS},
	{Key: "identifiers.shareCapital", Label: "Share capital", Help: "With its currency, such as 5 000 PLN."},
	{Key: "registryCourt", Label: "Registry court", Help: "Shown in the footer of every page.", Localised: true},
	{
		Key: "founders", Label: "Founders", Type: List, AddLabel: "Add a founder", Section: "People and reach",
		Entry: []Field{
			{Key: "name", Label: "Full name", Required: true},
			{Key: "sameAs", Label: "Public profile", Type: URL},
			{Key: "jobTitle", Label: "Job title", Localised: true, Required: true},
		},
	},
	{
		Key: "sameAs", Label: "Official profiles", Type: List, AddLabel: "Add a profile",
		Entry: []Field{{Type: URL}},
		Help:  "The company's pages on other platforms.",
	},
	{
		Key: "languages", Label: "Working languages", Type: List, AddLabel: "Add a language",
		Entry: []Field{{Type: LanguageCode}},
		Help:  "Two-letter codes, such as pl and en.",
	},
	{
		Key: "areaServed", Label: "Regions served", Type: List, AddLabel: "Add a region",
		Entry: []Field{{Type: Region}},
		Help:  "Country or region codes, such as PL and EU.",
	},
})

// Company is who the site speaks for.
type Company struct {
	Name, LegalName, Email        string
	Description, RegistryCourt    Text
	Address                       PostalAddress
	Identifiers                   Identifiers
	Founders                      []Founder
	SameAs, Languages, AreaServed []string
}

// Identifiers are a Polish company's entries in the public registers.
type Identifiers struct{ VAT, NIP, REGON, KRS, ShareCapital string }

// Founder is a person who founded the company.
type Founder struct {
	Name, SameAs string
	JobTitle     Text
}

func readCompany(it Item) Company {
	return Company{
		Name: it.Get("name"), LegalName: it.Get("legalName"), Email: it.Get("email"),
		Description: it.text("description"), RegistryCourt: it.text("registryCourt"),
		Address: readAddress(it),
		Identifiers: Identifiers{
			VAT: it.Get("identifiers.vatID"), NIP: it.Get("identifiers.taxID"), REGON: it.Get("identifiers.regon"),
			KRS: it.Get("identifiers.krs"), ShareCapital: it.Get("identifiers.shareCapital"),
		},
		Founders: readList(it, "founders", func(path string) Founder {
			return Founder{
				Name: it.Get(path + ".name"), SameAs: it.Get(path + ".sameAs"),
				JobTitle: it.text(path + ".jobTitle"),
			}
		}),
		SameAs:     readList(it, "sameAs", it.Get),
		Languages:  readList(it, "languages", it.Get),
		AreaServed: readList(it, "areaServed", it.Get),
	}
}

func checkCompany(it Item) Problems {
	problems := checkPostalCode(it)
	nip, _ := parseNIP(it.Get("identifiers.taxID"))
	vat, _ := parseVAT(it.Get("identifiers.vatID"))
	if nip != "" && vat != "" && vat != "PL"+nip {
		fix := Say("The VAT number must be PL followed by the NIP: PL%s. Correct whichever is wrong.", nip)
		problems = append(problems, it.Problem("identifiers.vatID", fix))
	}
	return problems
}
