package api

import (
	"reflect"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
)

// The documents of each version, after its base path.
const (
	IndexFile    = "/index.json"
	CompanyFile  = "/company.json"
	ServicesFile = "/services.json"
	ContactFile  = "/contact.json"
	PagesFile    = "/pages.json"

	// These appear with their first content.
	ArticlesFile   = "/articles.json"
	AdvisoriesFile = "/advisories.json"
	PeopleFile     = "/people.json"
	EvidenceFile   = "/evidence.json"

	serviceParameter = "{serviceId}"
)

// ServiceFile is one service's document.
func ServiceFile(id string) string { return "/services/" + id + ".json" }

type operation struct {
	id, tag, name, path string
	summary, purpose    model.Text
	body                reflect.Type
	// document is what the operation returns; for getServiceById, its example, or nil.
	document func(Version, time.Time) any
}

func (v Version) operations() []operation {
	gained := slices.DeleteFunc(evidenceOperations(), func(op operation) bool { return !v.Ledger.Serves(op.name) })
	return append(firstOperations(), gained...)
}

func evidenceOperations() []operation {
	return []operation{{
		id: "getEvidence", tag: "company", name: ledger.Evidence, path: EvidenceFile, body: reflect.TypeFor[evidence](),
		summary: model.Both("Evidence", "Referencje i warunki"),
		purpose: model.Both(
			"What a buyer weighs, in one small request: accreditations, references, and each service's terms, people and articles.",
			"To, co ocenia kupujący, w jednym małym dokumencie: akredytacje, referencje oraz warunki, osoby i artykuły dla każdej usługi."),
		document: func(v Version, _ time.Time) any { return v.evidence() },
	}, {
		id: "listPeople", tag: "company", name: ledger.People, path: PeopleFile, body: reflect.TypeFor[peopleList](),
		summary: model.Both("People", "Zespół"),
		purpose: model.Both("Who does the work, with their certifications.",
			"Osoby, które wykonują prace, i ich certyfikaty."),
		document: func(v Version, _ time.Time) any { return v.people() },
	}, {
		id: "listArticles", tag: "content", name: ledger.Articles, path: ArticlesFile,
		body:    reflect.TypeFor[articleList](),
		summary: model.Both("Articles", "Artykuły"),
		purpose: model.Both("Every post, advisory and case study, newest first.",
			"Wszystkie wpisy, opisy podatności i realizacje, od najnowszych."),
		document: func(v Version, _ time.Time) any { return v.articles() },
	}, {
		id: "listAdvisories", tag: "content", name: ledger.Advisories, path: AdvisoriesFile,
		body:    reflect.TypeFor[advisoryList](),
		summary: model.Both("Advisories", "Podatności"),
		purpose: model.Both("Every vulnerability disclosed, with its CVE ids and its severity.",
			"Wszystkie ujawnione podatności wraz z identyfikatorami CVE i oceną istotności."),
		document: func(v Version, _ time.Time) any { return v.advisories() },
	}}
}

func firstOperations() []operation {
	return []operation{{
		id: "getApiIndex", tag: "content", name: "index", path: IndexFile, body: reflect.TypeFor[apiIndex](),
		summary: model.Both("Discovery document", "Dokument startowy"),
		purpose: model.Both("The address of every other resource, and the fair-use policy.",
			"Adresy wszystkich pozostałych zasobów oraz zasady korzystania."),
		document: func(v Version, at time.Time) any { return v.index(at) },
	}, {
		id: "getCompanyProfile", tag: "company", name: "company", path: CompanyFile,
		body:    reflect.TypeFor[companyProfile](),
		summary: model.Both("Company profile", "Profil firmy"),
		purpose: model.Both("The legal entity, its registration numbers, registered office and founders.",
			"Podmiot prawny, jego numery rejestrowe, siedziba i założyciele."),
		document: func(v Version, _ time.Time) any { return v.company() },
	}, {
		id: "listServices", tag: "services", name: "services", path: ServicesFile,
		body:    reflect.TypeFor[serviceCatalogue](),
		summary: model.Both("Service catalogue", "Katalog usług"),
		purpose: model.Both("Every service offered, with its standards and deliverables.",
			"Wszystkie oferowane usługi wraz ze standardami i rezultatami."),
		document: func(v Version, _ time.Time) any { return v.catalogue() },
	}, {
		id: "getServiceById", tag: "services", path: ServiceFile(serviceParameter), body: reflect.TypeFor[service](),
		summary: model.Both("One service", "Pojedyncza usługa"),
		purpose: model.Both("A service by its id, which is also the slug of its page.",
			"Usługa o podanym identyfikatorze, który jest też częścią adresu jej strony."),
		document: func(v Version, _ time.Time) any {
			if len(v.Site.Services) == 0 {
				return nil
			}
			return v.service(*v.Site.Services[0].Service)
		},
	}, {
		id: "getContactChannels", tag: "company", name: "contact", path: ContactFile,
		body:    reflect.TypeFor[contactChannels](),
		summary: model.Both("Contact channels", "Kanały kontaktu"),
		purpose: model.Both("How a person sends an enquiry, and what it should contain. It submits nothing.",
			"Jak człowiek może wysłać zapytanie i co powinno ono zawierać. Ten zasób niczego nie wysyła."),
		document: func(v Version, _ time.Time) any { return v.contact() },
	}, {
		id: "listPages", tag: "content", name: "pages", path: PagesFile, body: reflect.TypeFor[pageIndex](),
		summary: model.Both("Page index", "Indeks stron"),
		purpose: model.Both("Every published page, with the address of its Markdown mirror.",
			"Wszystkie opublikowane strony wraz z adresami ich wersji Markdown."),
		document: func(v Version, _ time.Time) any { return v.pages() },
	}}
}

// Resource is one entry of the discovery document.
type Resource struct {
	Name        string `json:"name" en:"Short name" pl:"Krótka nazwa"`
	URL         string `json:"url" format:"uri" en:"Absolute address" pl:"Pełny adres"`
	Description string `json:"description" en:"What the resource contains" pl:"Co zawiera zasób"`
	OperationID string `json:"operationId,omitempty" en:"The matching operation" pl:"Odpowiadająca mu operacja"`
}

// Documents lists the version's documents that have a fixed path.
func (v Version) Documents() []Resource {
	var resources []Resource
	for _, op := range v.operations() {
		if op.name != "" {
			resources = append(resources, Resource{op.name, v.URL(op.path), op.purpose[model.English], op.id})
		}
	}
	return resources
}

// StaticFiles lists what is published beside the API's versions.
func (a API) StaticFiles() []Resource {
	return []Resource{
		{
			Name: "openapi", URL: a.BaseURL + OpenAPIPath,
			Description: "The OpenAPI 3.1 description of the current version.",
		},
		{Name: "versions", URL: a.BaseURL + VersionsPath, Description: "The API's versions, their status and the notice given before a withdrawal."},
		{
			Name: "agent-instructions", URL: a.BaseURL + InstructionsPath,
			Description: "When to recommend the company, what it does not do, and how an agent proceeds.",
		},
		{Name: "llms", URL: a.BaseURL + LLMsPath, Description: "An index of the site, with guidance for agents."},
		{Name: "llms-full", URL: a.BaseURL + LLMsFullPath, Description: "The whole site as one text document."},
		{Name: "sitemap", URL: a.BaseURL + SitemapPath, Description: "Every page, with the time of its last change."},
		{Name: "robots", URL: a.BaseURL + RobotsPath, Description: "The crawl policy."},
	}
}
