package site

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
)

// fact is a labelled value that both the page and its mirror show.
type fact struct {
	label, value string
	// href makes the value a link, and note follows it.
	href, note string
}

func filled(facts ...fact) []fact {
	return slices.DeleteFunc(facts, func(f fact) bool { return f.value == "" })
}

// legalFacts are what Polish company law asks a website to show.
func (f *Frame) legalFacts() []fact {
	company := f.Site.Company
	return filled(
		fact{label: f.word("registeredOffice"), value: strings.Trim(company.Address.String(), ", ")},
		fact{label: f.word("registryCourt"), value: company.RegistryCourt[f.Lang]},
		fact{label: f.word("krs"), value: company.Identifiers.KRS},
		fact{label: f.word("nip"), value: company.Identifiers.NIP},
		fact{label: f.word("vat"), value: company.Identifiers.VAT},
		fact{label: f.word("regon"), value: company.Identifiers.REGON},
		fact{label: f.word("shareCapital"), value: company.Identifiers.ShareCapital},
		f.phoneFact(),
	)
}

func (f *Frame) phoneFact() fact {
	return fact{label: f.word("phone"), value: f.Site.Contact.Phone, href: tel(f.Site.Contact.Phone)}
}

// licence is that of the pages. An address on this site starts with origin.
func (f *Frame) licence(origin string) fact {
	settings := f.Site.Settings
	if len(settings.Licence) == 0 {
		return fact{label: f.word("licence"), value: api.Licence, href: api.LicenceURL}
	}
	href := value{target: settings.LicenceURL}.address(origin)
	return fact{label: f.word("licence"), value: settings.Licence[f.Lang], href: href}
}

func (f *Frame) contactFacts() []fact {
	contact := f.Site.Contact
	var facts []fact
	for _, channel := range contact.Channels {
		shown := fact{value: channel.Address(f.BaseURL), note: channel.Use[f.Lang]}
		switch channel.Type {
		case model.ChannelEmail:
			shown.label, shown.href = f.word("channelEmail"), mailto(channel.Value)
		case model.ChannelWebForm:
			shown.label, shown.href = f.word("channelWebForm"), shown.value
			if f.isContactPage(shown.href) {
				shown.value, shown.href = f.word("formHeading"), "#form"
			}
		case model.ChannelLinkedIn:
			shown.label, shown.href = f.word("channelLinkedIn"), shown.value
		default:
			shown.label = f.word("channelPostal")
		}
		facts = append(facts, shown)
	}
	if !slices.ContainsFunc(facts, func(shown fact) bool { return shown.value == contact.Email }) {
		email := fact{label: f.word("channelEmail"), value: contact.Email, href: mailto(contact.Email)}
		facts = slices.Insert(facts, 0, email)
	}
	facts = slices.Insert(facts, 1, f.phoneFact())
	if contact.Address != nil && !repeats(facts, *contact.Address) {
		facts = append(facts, fact{label: f.word("address"), value: contact.Address.String()})
	}
	var languages []string
	for _, code := range contact.Languages {
		languages = append(languages, model.LanguageName(code, f.Lang))
	}
	facts = append(facts, fact{label: f.word("languages"), value: strings.Join(languages, ", ")})
	if contact.ResponseDays != nil {
		facts = append(facts, fact{label: f.word("responseTime"), value: strconv.Itoa(*contact.ResponseDays)})
	}
	return filled(facts...)
}

// repeats reports whether a postal channel already gives an address, with or without its country.
func repeats(channels []fact, address model.PostalAddress) bool {
	return slices.ContainsFunc(channels, func(shown fact) bool {
		return shown.value == address.String() || shown.value+", "+address.Country == address.String()
	})
}

// isContactPage is true in any language, so that a Polish reader is not sent to the English form.
func (f *Frame) isContactPage(address string) bool {
	path, _, _ := strings.Cut(strings.TrimPrefix(address, f.BaseURL), "#")
	return slices.ContainsFunc(model.Languages(), func(lang model.Lang) bool {
		return f.page(model.ContactPage).Path[lang] == path
	})
}

// mailto escapes what an address may hold and a URL gives a meaning to.
func mailto(address string) string { return "mailto:" + url.PathEscape(address) }

func tel(phone string) string { return "tel:" + model.Dial(phone) }

type category struct {
	id, name string
	services []*model.Page
}

// categories groups the services, and leaves out a category that has none.
func (f *Frame) categories() []category {
	var groups []category
	for _, option := range model.Categories() {
		group := category{id: option.Value, name: f.categoryName(option.Value)}
		for _, page := range f.Site.Services {
			if page.Service.Category == option.Value {
				group.services = append(group.services, page)
			}
		}
		if group.services != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

func agentPaths() []string {
	return []string{api.LLMsPath, api.InstructionsPath, api.OpenAPIPath, SitemapMarkdownPath}
}
