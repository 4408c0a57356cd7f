package model

import (
	"cmp"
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

// builtIn is a page that staff can reword, and cannot add or delete.
type builtIn struct {
	id     ItemID
	fields []Field
	// shows lists what it takes from other items.
	// Ledgers hold a digest of that, so it may only gain parts, when they are filled.
	shows func(*Site, Lang) []any
	// lists is set on the page that lists a kind. It is on the site only while that has entries.
	lists Kind

	place int
}

var (
	builtIns     = map[ItemID]*builtIn{}
	builtInOrder []ItemID
)

func addBuiltIn(page builtIn, place int) {
	page.place = place
	builtIns[page.id] = &page
	builtInOrder = append(builtInOrder, page.id)
	slices.SortStableFunc(builtInOrder, func(a, b ItemID) int { return cmp.Compare(builtInPlace(a), builtInPlace(b)) })
}

// builtInPlace puts every other item after the built-in pages.
func builtInPlace(id ItemID) int {
	if page := builtIns[id]; page != nil {
		return page.place
	}
	return 1 << 20
}

// companyMark stands for the company's name in a built-in page's title and description. Staff and
// translators start from the default, so what they write keeps it.
const companyMark = "{company}"

func (t Text) about(company string) {
	unnamed := Both("Your company", "Twoja firma") // Only a preview can lack the name.
	for lang, value := range t {
		t[lang] = strings.ReplaceAll(value, companyMark, cmp.Or(company, unnamed[lang]))
	}
}

var pageIntro = Field{Key: "body", Label: "Introduction", Type: Markdown, Localised: true}

var homeBody = Field{
	Key: "body", Label: "Body", Type: Markdown, Localised: true,
	Help: "Plain text opens the standard layout. Once there is a block here, the page shows only what is here, in this order.",
}

var mainPages = []builtIn{
	{id: HomePage, shows: shownAtHome, fields: []Field{
		pageTitle.or("{company}", "{company}").
			helped("The headline of the home page. {company} stands for the company's name."),
		pageDescription.or(
			"What {company} offers, who stands behind it and how to get in touch.",
			"Co oferuje {company}, kto za tym stoi i jak się z nami skontaktować.",
		),
		homeBody.or(
			"Find the service that you need below, or tell us what you are working on.",
			"Znajdź poniżej potrzebną usługę albo opowiedz nam, nad czym pracujesz.",
		),
		pageImage,
	}},
	{id: ServicesPage, shows: shownInCatalogue, fields: []Field{
		pageTitle.or("Services", "Usługi"),
		pageDescription.or(
			"Every service that {company} offers, with the standards that each one follows.",
			"Wszystkie usługi, które oferuje {company}, wraz ze stosowanymi standardami.",
		),
		pageIntro.or(
			"Choose a service to see what it covers and what you receive.",
			"Wybierz usługę, aby zobaczyć, co obejmuje i co otrzymasz.",
		),
		pageImage,
		pageSlug.or("services", "uslugi"),
	}},
	{id: ContactPage, shows: shownForContact, fields: []Field{
		pageTitle.or("Contact", "Kontakt"),
		pageDescription.or(
			"How to reach {company}, and what to include in an enquiry.",
			"Jak skontaktować się z {company} i co podać w zapytaniu.",
		),
		pageIntro.or("Write to us in whichever way suits you.", "Napisz do nas w dogodny dla siebie sposób."),
		pageImage,
		pageSlug.or("contact", "kontakt"),
	}},
	{id: DevelopersPage, fields: []Field{
		pageTitle.or("Developers", "Dla programistów"),
		pageDescription.or(
			"The public, read-only JSON API of {company}: operations, errors, limits and versions.",
			"Publiczne API JSON {company}, tylko do odczytu: operacje, błędy, limity i wersje.",
		),
		pageIntro.or(
			"What this site says is also available as JSON, with no key and no sign-up.",
			"Treść tej strony jest dostępna także jako JSON, bez klucza i bez rejestracji.",
		),
		pageImage,
		pageSlug.or("developers", "dla-programistow"),
	}},
}

// or returns the field with a default text.
func (f Field) or(english, polish string) Field {
	f.Default = Both(english, polish)
	return f
}

func shownInCatalogue(s *Site, lang Lang) []any {
	var parts []any
	for _, listed := range s.Services {
		parts = append(parts, listed.Title[lang], listed.Description[lang])
		parts = append(parts, listed.Service.Category, listed.Service.Standards)
	}
	return parts
}

func shownAtHome(s *Site, lang Lang) []any {
	parts := append(shownInCatalogue(s, lang), s.Company.Description[lang])
	parts = append(parts, In(lang, s.Guidance.GoodFit), In(lang, s.Guidance.NotOffered))
	for _, founder := range s.Company.Founders {
		parts = append(parts, founder.Name, founder.JobTitle[lang], founder.SameAs)
	}
	for _, article := range s.Latest() {
		parts = append(parts, listed(article, lang)...)
	}
	credentials := s.Snapshot.Item(KindCredentials.ID())
	for i := range credentials.Fields() {
		for _, value := range credentials.valuesIn(&credentials.Fields()[i], lang) {
			parts = append(parts, value)
		}
	}
	return parts
}

func shownForContact(s *Site, lang Lang) []any {
	contact := s.Contact
	parts := []any{contact.Email, contact.Address, contact.Languages, In(lang, contact.Checklist)}
	if contact.ResponseDays != nil {
		parts = append(parts, *contact.ResponseDays)
	}
	if contact.Phone != "" {
		parts = append(parts, contact.Phone)
	}
	for _, channel := range contact.Channels {
		parts = append(parts, channel.Type, channel.Value, channel.Use[lang])
	}
	if notice := contact.PrivacyNotice[lang]; notice != "" {
		parts = append(parts, notice)
	}
	return parts
}
