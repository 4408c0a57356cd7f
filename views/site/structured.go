package site

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
)

// thing is a schema.org node. Empty properties are left out.
type thing struct {
	Context      string   `json:"@context,omitempty"`
	Type         string   `json:"@type,omitempty"`
	ID           string   `json:"@id,omitempty"`
	Name         string   `json:"name,omitempty"`
	Headline     string   `json:"headline,omitempty"`
	Description  string   `json:"description,omitempty"`
	URL          string   `json:"url,omitempty"`
	InLanguage   string   `json:"inLanguage,omitempty"`
	DateModified string   `json:"dateModified,omitempty"`
	Breadcrumb   *thing   `json:"breadcrumb,omitempty"`
	Elements     []thing  `json:"itemListElement,omitempty"`
	Position     int      `json:"position,omitempty"`
	Item         string   `json:"item,omitempty"`
	Publisher    *thing   `json:"publisher,omitempty"`
	Provider     *thing   `json:"provider,omitempty"`
	ServiceType  string   `json:"serviceType,omitempty"`
	LegalName    string   `json:"legalName,omitempty"`
	Email        string   `json:"email,omitempty"`
	Logo         string   `json:"logo,omitempty"`
	Address      *thing   `json:"address,omitempty"`
	Street       string   `json:"streetAddress,omitempty"`
	PostalCode   string   `json:"postalCode,omitempty"`
	City         string   `json:"addressLocality,omitempty"`
	Country      string   `json:"addressCountry,omitempty"`
	VAT          string   `json:"vatID,omitempty"`
	TaxID        string   `json:"taxID,omitempty"`
	Identifier   []thing  `json:"identifier,omitempty"`
	PropertyID   string   `json:"propertyID,omitempty"`
	Value        string   `json:"value,omitempty"`
	Founder      []thing  `json:"founder,omitempty"`
	JobTitle     string   `json:"jobTitle,omitempty"`
	SameAs       []string `json:"sameAs,omitempty"`
	Languages    []string `json:"knowsLanguage,omitempty"`
	AreaServed   []string `json:"areaServed,omitempty"`

	DatePublished string   `json:"datePublished,omitempty"`
	Author        []thing  `json:"author,omitempty"`
	Image         string   `json:"image,omitempty"`
	Keywords      []string `json:"keywords,omitempty"`
	WorksFor      *thing   `json:"worksFor,omitempty"`
	Credentials   []thing  `json:"hasCredential,omitempty"`
	RecognizedBy  *thing   `json:"recognizedBy,omitempty"`
	Expires       string   `json:"expires,omitempty"`
	Offers        *thing   `json:"offers,omitempty"`
	Price         *thing   `json:"priceSpecification,omitempty"`
	MinPrice      *int     `json:"minPrice,omitempty"`
	Currency      string   `json:"priceCurrency,omitempty"`

	Telephone string  `json:"telephone,omitempty"`
	Questions []thing `json:"mainEntity,omitempty"`
	Answer    *thing  `json:"acceptedAnswer,omitempty"`
	Text      string  `json:"text,omitempty"`
}

// structuredData is the page's JSON-LD: the page itself, and what it is about.
func (v View) structuredData() templ.Component {
	company := &thing{Type: "Organization", ID: v.BaseURL + "/#organization", Name: v.Site.Company.Name, URL: v.BaseURL}
	breadcrumb := &thing{Type: "BreadcrumbList"}
	for i, step := range append(v.trail(), crumb{v.title(), v.Page}) {
		element := thing{Type: "ListItem", Position: i + 1, Name: step.name, Item: v.urlOf(step.page)}
		breadcrumb.Elements = append(breadcrumb.Elements, element)
	}
	things := []thing{{
		Type: "WebPage", Name: v.title(), Headline: v.title(), Description: v.Page.Summary(v.Lang), URL: v.url(),
		InLanguage: string(v.Lang), DateModified: v.Updated.Format(time.RFC3339),
		Breadcrumb: breadcrumb, Publisher: company,
	}}
	switch page := v.Page; {
	case page.Service != nil:
		things = append(things, v.service(company))
	case page.Article != nil:
		things[0].DatePublished = page.Article.Date
		things = append(things, v.article(company))
	case page.Person != nil:
		things = append(things, v.person(company))
	case page.Item == model.HomePage || page.Item == model.ContactPage:
		things = append(things, v.organization(*company))
	}
	if len(v.Body.Questions) > 0 {
		things = append(things, v.faq())
	}
	var out strings.Builder
	for _, each := range things {
		each.Context = "https://schema.org"
		data, _ := json.Marshal(each) // It escapes "<", so no text can end the element.
		out.WriteString(`<script type="application/ld+json">` + string(data) + `</script>`)
	}
	return templ.Raw(out.String())
}

func (v View) organization(o thing) thing {
	c := v.Site.Company
	o.LegalName, o.Description, o.Email = c.LegalName, c.Description[v.Lang], c.Email
	o.VAT, o.TaxID = c.Identifiers.VAT, c.Identifiers.NIP
	o.SameAs, o.Languages, o.AreaServed = c.SameAs, c.Languages, c.AreaServed
	o.Address = &thing{
		Type: "PostalAddress", Street: c.Address.Street, PostalCode: c.Address.PostalCode, City: c.Address.City,
		Country: c.Address.Country,
	}
	o.Telephone = model.Dial(v.Site.Contact.Phone)
	if v.Logo != nil {
		o.Logo = v.BaseURL + v.Logo.Path
	}
	krs, regon := fact{label: "KRS", value: c.Identifiers.KRS}, fact{label: "REGON", value: c.Identifiers.REGON}
	for _, id := range filled(krs, regon) {
		o.Identifier = append(o.Identifier, thing{Type: "PropertyValue", PropertyID: id.label, Value: id.value})
	}
	for _, founder := range c.Founders {
		o.Founder = append(o.Founder, thing{
			Type: "Person", Name: founder.Name, JobTitle: founder.JobTitle[v.Lang],
			SameAs: strings.Fields(founder.SameAs),
		})
	}
	for _, held := range v.Site.Credentials.Accreditations {
		credential := thing{Type: credentialType, Name: held.Name, URL: held.URL, Expires: held.ValidUntil}
		if held.Issuer != "" {
			credential.RecognizedBy = &thing{Type: "Organization", Name: held.Issuer}
		}
		o.Credentials = append(o.Credentials, credential)
	}
	return o
}

const credentialType = "EducationalOccupationalCredential"

func (v View) service(company *thing) thing {
	service := thing{
		Type: "Service", Name: v.title(), Description: v.Page.Summary(v.Lang), URL: v.url(),
		ServiceType: v.categoryName(v.Page.Service.Category), Provider: company, AreaServed: v.Site.Company.AreaServed,
	}
	if terms := v.Page.Terms; terms.PriceFrom != nil {
		price := &thing{Type: "PriceSpecification", MinPrice: terms.PriceFrom, Currency: terms.Currency}
		service.Offers = &thing{Type: "Offer", URL: v.url(), Currency: terms.Currency, Price: price}
	}
	return service
}

func (v View) article(company *thing) thing {
	page := v.Page
	article := thing{
		Type: "Article", Headline: v.title(), Description: page.Summary(v.Lang),
		URL: v.url(), InLanguage: string(v.Lang),
		DatePublished: page.Article.Date, DateModified: v.Updated.Format(time.RFC3339),
		Publisher: company, Keywords: page.Article.Tags, Image: v.imageURL(),
	}
	for _, author := range v.Site.PagesOf(page.Article.Authors) {
		article.Author = append(article.Author, thing{Type: "Person", Name: v.titleOf(author), URL: v.urlOf(author)})
	}
	if len(article.Author) == 0 {
		article.Author = []thing{*company}
	}
	if page.Finding != nil {
		article.Type = "TechArticle"
		for _, id := range page.Finding.CVE {
			article.Identifier = append(article.Identifier, thing{Type: "PropertyValue", PropertyID: "CVE", Value: id})
		}
	}
	return article
}

func (v View) person(company *thing) thing {
	person := thing{
		Type: "Person", Name: v.title(), JobTitle: v.Page.Description[v.Lang], URL: v.url(),
		SameAs: v.Page.Person.SameAs, WorksFor: company,
	}
	if photo, found := v.Picture(v.Site.Image(v.Page.Person.Photo)); found {
		person.Image = v.BaseURL + photo.Path
	}
	for _, name := range v.Page.Person.Certifications {
		person.Credentials = append(person.Credentials, thing{Type: credentialType, Name: name})
	}
	return person
}

func (v View) faq() thing {
	faq := thing{Type: "FAQPage", URL: v.url(), InLanguage: string(v.Lang)}
	for _, each := range v.Body.Questions {
		answer := &thing{Type: "Answer", Text: each.Answer}
		faq.Questions = append(faq.Questions, thing{Type: "Question", Name: each.Question, Answer: answer})
	}
	return faq
}

func (v View) imageURL() string {
	if v.Image == "" {
		return ""
	}
	return v.BaseURL + v.Image
}
