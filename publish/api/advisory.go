package api

import "github.com/imprint-cms/imprint/db/model"

type advisoryList struct {
	Count      int        `json:"count" en:"Number of advisories" pl:"Liczba podatności"`
	Advisories []advisory `json:"advisories" en:"Every advisory, newest first" pl:"Wszystkie opisy podatności, od najnowszego"`
}

type advisory struct {
	article
	CVE      []string    `json:"cve" en:"CVE ids" pl:"Identyfikatory CVE"`
	CWE      []string    `json:"cwe" en:"CWE ids" pl:"Identyfikatory CWE"`
	CVSS     *rating     `json:"cvss,omitempty" en:"How severe it is" pl:"Ocena istotności"`
	Vendor   string      `json:"vendor,omitempty" en:"Who makes the product" pl:"Producent"`
	Product  string      `json:"product,omitempty" en:"The product" pl:"Produkt"`
	Affected string      `json:"affected,omitempty" en:"Affected versions" pl:"Podatne wersje"`
	Fixed    string      `json:"fixed,omitempty" en:"The version that fixes it" pl:"Wersja z poprawką"`
	Timeline []milestone `json:"timeline" en:"The steps of its disclosure" pl:"Przebieg zgłoszenia"`
}

type rating struct {
	Vector   string  `json:"vector" en:"A CVSS 3.0, 3.1 or 4.0 vector" pl:"Wektor CVSS 3.0, 3.1 lub 4.0"`
	Score    float64 `json:"score" en:"From 0 to 10: in CVSS 3, the base score" pl:"Od 0 do 10; w CVSS 3 ocena bazowa"`
	Severity string  `json:"severity" enum:"severity" en:"The score in a word" pl:"Ocena słowna"`
}

type milestone struct {
	Date  string     `json:"date" format:"date" en:"When it happened" pl:"Data"`
	Event alternates `json:"event" en:"What happened" pl:"Zdarzenie"`
}

func (v Version) advisory(page *model.Page) advisory {
	f := page.Finding
	return advisory{
		article: v.article(page), CVE: orEmpty(f.CVE), CWE: orEmpty(f.CWE), CVSS: (*rating)(f.Rating),
		Vendor: f.Vendor, Product: f.Product, Affected: f.Affected, Fixed: f.Fixed,
		Timeline: each(f.Timeline, func(m model.Milestone) milestone {
			return milestone{m.Date, inItsLanguages(page, func(lang model.Lang) string { return m.Event[lang] })}
		}),
	}
}

func (v Version) advisories() advisoryList {
	pages := v.Site.Of(model.KindAdvisory)
	return advisoryList{Count: len(pages), Advisories: each(pages, v.advisory)}
}

func (l advisoryList) shortened() any {
	l.Advisories = firstOf(l.Advisories)
	return l
}
