package api

import "github.com/imprint-cms/imprint/db/model"

type peopleList struct {
	Count  int      `json:"count" en:"Number of people" pl:"Liczba osób"`
	People []person `json:"people" en:"The team" pl:"Zespół"`
}

type person struct {
	ID             string            `json:"id" en:"Identifier, and the slug of their page" pl:"Identyfikator, używany też w adresie strony"`
	Name           string            `json:"name" en:"Full name" pl:"Imię i nazwisko"`
	JobTitle       localised[string] `json:"jobTitle" en:"Job title" pl:"Stanowisko"`
	Certifications []string          `json:"certifications" en:"Certifications held" pl:"Posiadane certyfikaty"`
	SameAs         []string          `json:"sameAs" format:"uri" en:"Public profiles" pl:"Profile publiczne"`
	Services       []string          `json:"services" en:"Ids of the services that they deliver" pl:"Identyfikatory usług, które ta osoba realizuje"`
	URLs           localised[string] `json:"urls" format:"uri" en:"Canonical page" pl:"Oficjalna strona"`
}

func (v Version) person(page *model.Page) person {
	p := page.Person
	return person{
		ID: p.ID, Name: page.Title[model.English], JobTitle: localised[string](page.Description),
		Certifications: orEmpty(p.Certifications), SameAs: orEmpty(p.SameAs),
		Services: v.handles(p.Services), URLs: localised[string](v.urls(page, "")),
	}
}

func (v Version) people() peopleList {
	pages := v.Site.Of(model.KindPerson)
	return peopleList{Count: len(pages), People: each(pages, v.person)}
}

func (l peopleList) shortened() any {
	l.People = firstOf(l.People)
	return l
}
