package api

import (
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

const rateLimitStandard = "RateLimit and RateLimit-Policy (draft-ietf-httpapi-ratelimit-headers-07)"

type apiIndex struct {
	APIVersion    string     `json:"apiVersion" en:"Semantic version of the API" pl:"Semantyczna wersja API"`
	GeneratedAt   string     `json:"generatedAt,omitempty" format:"date-time" en:"When this release was made" pl:"Kiedy powstało to wydanie"`
	Documentation string     `json:"documentation" format:"uri" en:"Documentation for people" pl:"Dokumentacja dla ludzi"`
	OpenAPI       string     `json:"openapi,omitempty" format:"uri" en:"This version's OpenAPI document" pl:"Dokument OpenAPI tej wersji"`
	Resources     []Resource `json:"resources" en:"Every resource" pl:"Wszystkie zasoby"`
	RateLimit     *rateLimit `json:"rateLimit,omitempty" en:"The fair-use policy" pl:"Zasady korzystania"`
}

type rateLimit struct {
	Enforced        *bool  `json:"enforced,omitempty" en:"Whether the edge counts requests" pl:"Czy żądania są zliczane"`
	RequestsPerHour int    `json:"requestsPerHour,omitempty" en:"The ceiling for each client" pl:"Limit dla jednego klienta"`
	Standard        string `json:"standard,omitempty" en:"The headers sent while it is enforced" pl:"Nagłówki wysyłane, gdy limit jest egzekwowany"`
}

func (v Version) index(at time.Time) apiIndex {
	index := apiIndex{
		APIVersion: v.Semantic(), Documentation: v.DocumentationURL(), OpenAPI: v.URL(OpenAPIPath),
		Resources: v.Documents(),
		RateLimit: &rateLimit{
			Enforced:        &v.Site.Settings.Metered,
			RequestsPerHour: v.Site.Settings.RequestsPerHour,
			Standard:        rateLimitStandard,
		},
	}
	if !at.IsZero() {
		index.GeneratedAt = at.UTC().Format(time.RFC3339)
	}
	if v.Status == release.Current {
		index.OpenAPI = v.BaseURL + OpenAPIPath
	}
	for _, page := range v.Site.Services {
		id := page.Service.ID
		index.Resources = append(index.Resources, Resource{
			"services/" + id, v.URL(ServiceFile(id)), page.Title[model.English], "getServiceById",
		})
	}
	index.Resources = append(index.Resources, Resource{
		Name: "openapi-" + v.Name, URL: v.URL(OpenAPIPath),
		Description: "The OpenAPI 3.1 description of " + v.Name + ".",
	})
	index.Resources = append(index.Resources, v.StaticFiles()...)
	return index
}
