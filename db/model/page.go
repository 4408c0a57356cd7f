package model

import (
	"slices"
	"strings"
)

// The pages that always exist, built from the rest of the content.
const (
	HomePage       ItemID = "page-home"
	ServicesPage   ItemID = "page-services"
	ContactPage    ItemID = "page-contact"
	DevelopersPage ItemID = "page-developers"
)

// BuiltInPages lists the pages that always exist.
func BuiltInPages() []ItemID { return []ItemID{HomePage, ServicesPage, ContactPage, DevelopersPage} }

// companyMark stands for the company's name in a built-in page's title and description.
const companyMark = "{company}"

var (
	pageTitle       = Field{Key: "title", Label: "Title", Localised: true, Required: true}
	pageDescription = Field{Key: "description", Label: "Description", Help: "A sentence or two, shown under the title and to search engines and agents.", Type: Paragraph, Localised: true}
	pageSlug        = Field{Key: "slug", Label: "Slug", Help: "The last part of the page's address. If you change it, the old address redirects.", Type: Slug, Localised: true}
	pageIntro       = Field{Key: "body", Label: "Introduction", Type: Markdown, Localised: true}

	pageFields = []Field{
		{Key: "id", Label: "Page id", Managed: true},
		pageTitle,
		pageDescription,
		{Key: "body", Label: "Body", Type: Markdown, Localised: true},
		pageSlug,
		hiddenField,
	}

	builtInPageFields = map[ItemID][]Field{
		HomePage: {
			pageTitle.or("{company}", "{company}"),
			pageDescription.or("What {company} offers, who stands behind it and how to get in touch.", "Co oferuje {company}, kto za tym stoi i jak się z nami skontaktować."),
			pageIntro.or("Find the service that you need below, or tell us what you are working on.", "Znajdź poniżej potrzebną usługę albo opowiedz nam, nad czym pracujesz."),
		},
		ServicesPage: {
			pageTitle.or("Services", "Usługi"),
			pageDescription.or("Every service that {company} offers, with the standards that each one follows.", "Wszystkie usługi, które oferuje {company}, wraz ze stosowanymi standardami."),
			pageIntro.or("Choose a service to see what it covers and what you receive.", "Wybierz usługę, aby zobaczyć, co obejmuje i co otrzymasz."),
			pageSlug.or("services", "uslugi"),
		},
		ContactPage: {
			pageTitle.or("Contact", "Kontakt"),
			pageDescription.or("How to reach {company}, and what to include in an enquiry.", "Jak skontaktować się z {company} i co podać w zapytaniu."),
			pageIntro.or("Write to us in whichever way suits you.", "Napisz do nas w dogodny dla siebie sposób."),
			pageSlug.or("contact", "kontakt"),
		},
		DevelopersPage: {
			pageTitle.or("Developers", "Dla programistów"),
			pageDescription.or("The public, read-only JSON API of {company}: operations, errors, limits and versions.", "Publiczne API JSON {company}, tylko do odczytu: operacje, błędy, limity i wersje."),
			pageIntro.or("What this site says is also available as JSON, with no key and no sign-up.", "Treść tej strony jest dostępna także jako JSON, bez klucza i bez rejestracji."),
			pageSlug.or("developers", "dla-programistow"),
		},
	}
)

// or returns the field with a default text.
func (f Field) or(english, polish string) Field {
	f.Default = Both(english, polish)
	return f
}

// Page is one page of the site, in each language that it exists in.
type Page struct {
	Item ItemID
	// Path lacks a language that the page does not exist in.
	Path                     Text
	Title, Description, Body Text
	// Service is set on a service's page.
	Service *Service
}

// Langs lists the languages that the page exists in.
func (p *Page) Langs() []Lang {
	return slices.DeleteFunc(Languages(), func(lang Lang) bool { return p.Path[lang] == "" })
}

// PagePath is the address of the page with a slug.
func PagePath(lang Lang, slug string) string { return "/" + string(lang) + "/" + slug + "/" }

// ExistsIn reports whether the item has a version in a language. Only an ordinary page may
// lack one, by having nothing typed in it while the other has something.
func (it Item) ExistsIn(lang Lang) bool {
	if lang == "" || it.Kind() != KindPage || it.ID.Fixed() {
		return true
	}
	written := func(l Lang) bool {
		return it.Values["title."+string(l)] != "" || it.Values["description."+string(l)] != "" || it.Values["body."+string(l)] != ""
	}
	return written(lang) || !written(lang.Other())
}

// PagePath is the address of a page or a service in a language, or "" if it has none.
func (it Item) PagePath(lang Lang) string {
	switch {
	case it.ID == HomePage:
		return "/" + string(lang) + "/"
	case it.Kind() == KindService:
		return PagePath(lang, it.Get("id"))
	case it.Kind() != KindPage || !it.ExistsIn(lang):
		return ""
	}
	slug := it.Get("slug." + string(lang))
	if slug == "" {
		slug = Slugify(it.Get("title." + string(lang)))
	}
	return PagePath(lang, slug)
}

func readPage(it Item, company string) *Page {
	page := &Page{
		Item: it.ID, Path: make(Text, 2), Body: it.text("body"),
		Title: it.textAbout(company, "title"), Description: it.textAbout(company, "description"),
	}
	for _, lang := range Languages() {
		if path := it.PagePath(lang); path != "" {
			page.Path[lang] = path
		}
	}
	return page
}

// textAbout puts the company's name into a built-in page's text. Staff and translators start from
// the default, so what they write keeps its mark.
func (it Item) textAbout(company, key string) Text {
	text := it.text(key)
	for lang, value := range text {
		if it.ID.Fixed() {
			text[lang] = strings.ReplaceAll(value, companyMark, company)
		}
	}
	return text
}

func checkPage(it Item) Problems {
	var problems Problems
	for _, lang := range Languages() {
		if it.PagePath(lang) == PagePath(lang, "") && it.Get("title."+string(lang)) != "" {
			problems = append(problems, it.Problem("slug."+string(lang), Say("Enter a slug: the title has no letters or digits to make one from.")))
		}
	}
	return problems
}

// Summary is the page's description, or its title where staff gave none.
func (p *Page) Summary(lang Lang) string {
	if description := p.Description[lang]; description != "" {
		return description
	}
	return p.Title[lang]
}
