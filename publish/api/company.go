package api

import "github.com/imprint-cms/imprint/db/model"

type companyProfile struct {
	Name          string            `json:"name" en:"Trading name" pl:"Nazwa handlowa"`
	LegalName     string            `json:"legalName" en:"Registered legal name" pl:"Nazwa rejestrowa"`
	Description   prose[string]     `json:"description,omitzero" en:"What the company does" pl:"Czym zajmuje się firma"`
	URL           string            `json:"url" format:"uri" en:"Canonical website" pl:"Oficjalna strona"`
	Email         string            `json:"email" format:"email" en:"General contact address" pl:"Ogólny adres kontaktowy"`
	Address       postalAddress     `json:"address" en:"Registered office" pl:"Siedziba"`
	Identifiers   identifiers       `json:"identifiers" en:"Polish registration identifiers" pl:"Polskie numery rejestrowe"`
	RegistryCourt localised[string] `json:"registryCourt,omitempty" since:"v2" en:"The court that keeps the company's register entry" pl:"Sąd rejestrowy"`
	Founders      []founder         `json:"founders,omitempty" en:"Who founded the company" pl:"Założyciele firmy"`
	SameAs        []string          `json:"sameAs,omitempty" format:"uri" en:"Official profiles on other platforms" pl:"Oficjalne profile w innych serwisach"`
	Languages     []string          `json:"languages,omitempty" en:"Working languages (ISO 639-1)" pl:"Języki robocze (ISO 639-1)"`
	AreaServed    []string          `json:"areaServed,omitempty" en:"Regions served (ISO 3166-1 alpha-2 or a region code)" pl:"Obsługiwane regiony (ISO 3166-1 alfa-2 lub kod regionu)"`
}

type postalAddress struct {
	Street     string `json:"streetAddress" en:"Street and building" pl:"Ulica i numer"`
	PostalCode string `json:"postalCode" en:"Postal code" pl:"Kod pocztowy"`
	City       string `json:"addressLocality" en:"City" pl:"Miejscowość"`
	Country    string `json:"addressCountry" en:"Country (ISO 3166-1 alpha-2)" pl:"Kraj (ISO 3166-1 alfa-2)"`
}

type identifiers struct {
	VAT          string `json:"vatID,omitempty" en:"EU VAT number" pl:"Numer VAT UE"`
	NIP          string `json:"taxID,omitempty" en:"Tax number (NIP)" pl:"NIP"`
	REGON        string `json:"regon,omitempty" en:"Statistical number (REGON)" pl:"REGON"`
	KRS          string `json:"krs,omitempty" en:"Court register number (KRS)" pl:"Numer KRS"`
	ShareCapital string `json:"shareCapital,omitempty" en:"Registered share capital" pl:"Kapitał zakładowy"`
}

type founder struct {
	Name     string        `json:"name" en:"Full name" pl:"Imię i nazwisko"`
	JobTitle prose[string] `json:"jobTitle" en:"Role in the company" pl:"Stanowisko"`
	SameAs   string        `json:"sameAs,omitempty" format:"uri" en:"Public profile" pl:"Publiczny profil"`
}

func (v Version) company() companyProfile {
	c := v.Site.Company
	profile := companyProfile{
		Name: c.Name, LegalName: c.LegalName, Description: proseOf(v, c.Description), URL: v.BaseURL, Email: c.Email,
		Address: postalAddress(c.Address), Identifiers: identifiers(c.Identifiers),
		SameAs: c.SameAs, Languages: c.Languages, AreaServed: c.AreaServed,
	}
	if !v.isV1() {
		profile.RegistryCourt = map[model.Lang]string(c.RegistryCourt)
	}
	for _, f := range c.Founders {
		profile.Founders = append(profile.Founders, founder{
			Name: f.Name, JobTitle: proseOf(v, f.JobTitle), SameAs: f.SameAs,
		})
	}
	return profile
}
