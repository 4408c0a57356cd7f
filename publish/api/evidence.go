package api

import (
	"cmp"

	"github.com/imprint-cms/imprint/db/model"
)

// articlesPerService keeps the evidence one small request, however many articles there are.
const articlesPerService = 5

type evidence struct {
	Accreditations []accreditation   `json:"accreditations" en:"The company's accreditations" pl:"Akredytacje firmy"`
	Insurance      localised[string] `json:"insurance,omitempty" en:"Its insurance" pl:"Ubezpieczenie"`
	Clients        []client          `json:"clients" en:"Clients who have agreed to be named" pl:"Klienci, którzy zgodzili się na podanie nazwy"`
	Testimonials   []testimonial     `json:"testimonials" en:"What clients have said" pl:"Opinie klientów"`
	Counts         counts            `json:"counts" en:"How much is published" pl:"Ile opublikowano"`
	Services       []serviceEvidence `json:"services" en:"The evidence for each service" pl:"Informacje o każdej usłudze"`
}

type accreditation struct {
	Name       string `json:"name" en:"Name" pl:"Nazwa"`
	Issuer     string `json:"issuer,omitempty" en:"Who issued it" pl:"Wystawca"`
	ValidUntil string `json:"validUntil,omitempty" format:"date" en:"Its last day, which may have passed" pl:"Ostatni dzień ważności, który mógł już minąć"`
	URL        string `json:"url,omitempty" format:"uri" en:"Where it can be checked" pl:"Gdzie można ją sprawdzić"`
}

type client struct {
	Name string `json:"name" en:"Name" pl:"Nazwa"`
	Logo string `json:"logo,omitempty" format:"uri" en:"Their logo" pl:"Logo"`
}

type testimonial struct {
	Quote   localised[string] `json:"quote" en:"What was said" pl:"Treść opinii"`
	Name    string            `json:"name" en:"Who said it" pl:"Autor opinii"`
	Role    localised[string] `json:"role,omitempty" en:"Their role and company" pl:"Stanowisko i firma"`
	Service string            `json:"service,omitempty" en:"Id of the service that it is about" pl:"Identyfikator usługi, której dotyczy"`
}

type counts struct {
	Posts       int `json:"posts" en:"Blog posts" pl:"Wpisy na blogu"`
	Advisories  int `json:"advisories" en:"Advisories" pl:"Opisy podatności"`
	CaseStudies int `json:"caseStudies" en:"Case studies" pl:"Realizacje"`
	People      int `json:"people" en:"Named people" pl:"Osoby w zespole"`
}

type serviceEvidence struct {
	ID           string           `json:"id" en:"Id in the service catalogue" pl:"Identyfikator w katalogu usług"`
	Terms        *terms           `json:"terms,omitempty" en:"What it costs and takes" pl:"Cena i czas realizacji"`
	SampleReport string           `json:"sampleReport,omitempty" format:"uri" en:"A sample report" pl:"Przykładowy raport"`
	People       []servicePerson  `json:"people" en:"Who does the work" pl:"Kto wykonuje prace"`
	Articles     []serviceArticle `json:"articles" en:"The five newest related articles" pl:"Pięć najnowszych powiązanych artykułów"`
}

type terms struct {
	PriceFrom    *int              `json:"priceFrom,omitempty" en:"Lowest price" pl:"Najniższa cena"`
	Currency     string            `json:"currency,omitempty" en:"ISO 4217 code" pl:"Kod waluty ISO 4217"`
	DaysMin      *int              `json:"daysMin,omitempty" en:"Fewest days of work" pl:"Najmniejsza liczba dni pracy"`
	DaysMax      *int              `json:"daysMax,omitempty" en:"Most days of work" pl:"Największa liczba dni pracy"`
	LeadTimeDays *int              `json:"leadTimeDays,omitempty" en:"Days until work can start" pl:"Dni do rozpoczęcia prac"`
	Retest       localised[string] `json:"retest,omitempty" en:"The terms of a retest" pl:"Warunki retestu"`
}

type servicePerson struct {
	ID             string   `json:"id" en:"Id in the list of people" pl:"Identyfikator na liście osób"`
	Name           string   `json:"name" en:"Full name" pl:"Imię i nazwisko"`
	Certifications []string `json:"certifications" en:"Certifications held" pl:"Posiadane certyfikaty"`
}

type serviceArticle struct {
	ID       string     `json:"id" en:"Id in the list of articles" pl:"Identyfikator na liście artykułów"`
	Kind     string     `json:"kind" enum:"article" en:"Kind of article" pl:"Rodzaj artykułu"`
	Date     string     `json:"date" format:"date" en:"Date of publication" pl:"Data publikacji"`
	Title    alternates `json:"title" en:"Title" pl:"Tytuł"`
	URLs     alternates `json:"urls" format:"uri" en:"Canonical page" pl:"Oficjalna strona"`
	CVE      []string   `json:"cve,omitempty" en:"An advisory's CVE ids" pl:"Identyfikatory CVE podatności"`
	Severity string     `json:"severity,omitempty" enum:"severity" en:"An advisory's severity" pl:"Istotność podatności"`
}

func (v Version) evidence() evidence {
	credentials := v.Site.Credentials
	count := func(kind model.Kind) int { return len(v.Site.Of(kind)) }
	return evidence{
		Accreditations: each(credentials.Accreditations, func(a model.Accreditation) accreditation {
			return accreditation(a)
		}),
		Insurance:    localised[string](credentials.Insurance),
		Clients:      each(credentials.Clients, v.client),
		Testimonials: each(credentials.Testimonials, v.testimonial),
		Counts: counts{
			count(model.KindPost), count(model.KindAdvisory), count(model.KindCaseStudy), count(model.KindPerson),
		},
		Services: each(v.Site.Services, v.serviceEvidence),
	}
}

func (v Version) client(c model.Client) client {
	named := client{Name: c.Name}
	if logo := v.Site.Image(c.Logo); logo != nil {
		named.Logo = v.BaseURL + logo.Path(logo.Largest())
	}
	return named
}

func (v Version) testimonial(t model.Testimonial) testimonial {
	said := testimonial{Quote: localised[string](t.Quote), Name: t.Name, Role: localised[string](t.Role)}
	if page := v.Site.Page(t.Service); page != nil && page.Service != nil {
		said.Service = page.Service.ID
	}
	return said
}

func (v Version) serviceEvidence(page *model.Page) serviceEvidence {
	articles := v.Site.ArticlesOf(page.Item)
	shown := serviceEvidence{
		ID: page.Service.ID,
		People: each(v.Site.Referring(model.KindPerson, page.Item), func(p *model.Page) servicePerson {
			return servicePerson{p.Person.ID, p.Title[model.English], orEmpty(p.Person.Certifications)}
		}),
		Articles: each(articles[:min(len(articles), articlesPerService)], v.serviceArticle),
	}
	if t := page.Terms; t.Stated() {
		shown.Terms = &terms{t.PriceFrom, t.Currency, t.DaysMin, t.DaysMax, t.LeadTimeDays, localised[string](t.Retest)}
	}
	if report := v.Site.File(page.Terms.SampleReport); report != nil {
		shown.SampleReport = v.BaseURL + report.Path()
	}
	return shown
}

func (v Version) serviceArticle(page *model.Page) serviceArticle {
	a := page.Article
	shown := serviceArticle{
		ID: a.ID, Kind: string(page.Item.Kind()), Date: a.Date, Title: alternates(page.Title),
		URLs: v.urls(page, ""),
	}
	if finding := page.Finding; finding != nil {
		shown.CVE, shown.Severity = finding.CVE, cmp.Or(finding.Rating, &model.Rating{}).Severity
	}
	return shown
}

func (e evidence) shortened() any {
	e.Accreditations = firstOf(e.Accreditations)
	e.Clients = firstOf(e.Clients)
	e.Testimonials = firstOf(e.Testimonials)
	e.Services = firstOf(e.Services)
	for i, service := range e.Services {
		e.Services[i].People, e.Services[i].Articles = firstOf(service.People), firstOf(service.Articles)
	}
	return e
}
