package api

import (
	"encoding/json"

	"github.com/imprint-cms/imprint/db/model"
)

type serviceCatalogue struct {
	Count    int       `json:"count" en:"Number of services" pl:"Liczba usług"`
	Services []service `json:"services" en:"Every service offered" pl:"Wszystkie oferowane usługi"`
}

type service struct {
	ID           string              `json:"id" enum:"service" en:"Stable identifier, and the slug of its page" pl:"Stały identyfikator, używany też w adresie strony"`
	Category     string              `json:"category" enum:"category" en:"Kind of service" pl:"Rodzaj usługi"`
	Name         localised[string]   `json:"name" en:"Name" pl:"Nazwa"`
	Summary      localised[string]   `json:"summary" en:"One-paragraph description" pl:"Opis w jednym akapicie"`
	Standards    []string            `json:"standards" en:"Standards and methodologies that the work follows" pl:"Stosowane standardy i metodyki"`
	Deliverables localised[[]string] `json:"deliverables,omitempty" en:"What the client receives" pl:"Co otrzymuje klient"`
	URLs         localised[string]   `json:"urls" format:"uri" en:"Canonical page" pl:"Oficjalna strona usługi"`
}

func (v Version) service(s model.Service) service {
	urls := localised[string]{}
	for _, lang := range model.Languages() {
		urls[lang] = v.BaseURL + model.PagePath(lang, s.ID)
	}
	return service{
		ID: s.ID, Category: s.Category, Name: localised[string](s.Name), Summary: localised[string](s.Summary),
		Standards: orEmpty(s.Standards), Deliverables: localisedList(s.Deliverables), URLs: urls,
	}
}

func (v Version) catalogue() serviceCatalogue {
	catalogue := serviceCatalogue{Count: len(v.Site.Services), Services: []service{}}
	for _, page := range v.Site.Services {
		catalogue.Services = append(catalogue.Services, v.service(*page.Service))
	}
	return catalogue
}

// ParseService reads a published service document of any version.
func ParseService(document []byte) (model.Service, error) {
	var s service
	if err := json.Unmarshal(document, &s); err != nil {
		return model.Service{}, err
	}
	parsed := model.Service{
		ID: s.ID, Category: s.Category, Name: model.Text(s.Name), Summary: model.Text(s.Summary),
		Standards: s.Standards,
	}
	for lang, texts := range s.Deliverables {
		for i, text := range texts {
			if i == len(parsed.Deliverables) {
				parsed.Deliverables = append(parsed.Deliverables, model.Text{})
			}
			parsed.Deliverables[i][lang] = text
		}
	}
	return parsed, nil
}
