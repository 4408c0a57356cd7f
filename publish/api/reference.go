package api

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// exampleEntries is how much of a long list an example shows.
const exampleEntries = 2

func firstOf[T any](list []T) []T { return list[:min(len(list), 1)] }

// Reference is the developers page's documentation of the current version, as Markdown.
func (a API) Reference(lang model.Lang) string {
	v := a.Current()
	v.Ledger.Services = nil // A retired service leaves the site at once, the lists of ids included.
	var w markdown.Writer
	w.Block(phrase(lang, "## Quick start", "## Szybki start"))
	w.Block(phrase(lang,
		"Every operation is a GET that returns JSON. Start from the [discovery document](%s), or generate a client from the [OpenAPI description](%s). Agents should also read the [agent instructions](%s).",
		"Każda operacja to żądanie GET, które zwraca JSON. Zacznij od [dokumentu startowego](%s) albo wygeneruj klienta z [opisu OpenAPI](%s). Agenci powinni też przeczytać [instrukcję dla agentów](%s).",
		v.URL(IndexFile), a.BaseURL+OpenAPIPath, a.BaseURL+InstructionsPath))
	w.Block(Identification(lang))

	w.Block(phrase(lang, "## Operations", "## Operacje"))
	for _, op := range v.operations() {
		v.writeOperation(&w, op, lang)
	}

	w.Block(phrase(lang, "## Errors", "## Błędy"))
	w.Block(phrase(lang, "An error is JSON too, never a web page.", "Błąd to także JSON, nigdy strona internetowa."))
	v.writeFields(&w, reflect.TypeFor[errorEnvelope](), lang)
	for _, failure := range Failures() {
		w.Block("### " + failure.Code)
		w.Blockf("Status %d. %s %s", failure.Status, failure.Meaning[lang], failure.Hint[lang])
	}

	w.Block(phrase(lang, "## Fair use", "## Zasady korzystania"))
	w.Block(a.FairUse(lang))
	w.Block(phrase(lang, "## Versions", "## Wersje"))
	w.Block(a.Versioning(lang))
	w.Block(phrase(lang,
		"New service ids can appear within a version. A service that is no longer offered leaves the catalogue at once, and its own document stays for %d days with the same three headers.",
		"W ramach jednej wersji mogą pojawić się nowe identyfikatory usług. Usługa wycofana z oferty od razu znika z katalogu, a jej dokument pozostaje dostępny przez %d dni, z tymi samymi trzema nagłówkami.",
		model.NoticeDays))
	// Or part of it could become a link.
	legalName := strings.ReplaceAll(markdown.Escape(a.Site.Company.LegalName), "://", `\://`)
	w.Block(phrase(lang, "## Licence", "## Licencja"))
	if len(a.Site.Settings.Licence) > 0 {
		w.Block(phrase(lang,
			"This is the licence of the API's documents. That of pages and articles is in their footer.",
			"To licencja dokumentów API. Licencja stron i artykułów jest podana w ich stopce."))
	}
	w.Block(phrase(lang,
		"You may reuse the content under [%s](%s), with credit to %s.",
		"Treść można wykorzystywać na licencji [%s](%s), z podaniem autora: %s.",
		Licence, LicenceURL, strings.TrimSuffix(legalName, ".")))
	return w.String()
}

func (v Version) writeOperation(w *markdown.Writer, op operation, lang model.Lang) {
	w.Block("### " + op.summary[lang])
	w.Blockf("`GET %s` · `%s`", v.BasePath()+op.path, op.id)
	w.Block(op.purpose[lang])
	v.writeFields(w, op.body, lang)

	// The example is made from the start of the site, with no times, so it holds still between releases.
	sample, site := v, *v.Site
	site.Pages, site.Articles = site.Pages[:1], firstOf(site.Articles)
	sample.Site = &site
	path, shortened := op.path, true
	document := op.document(sample, time.Time{})
	switch d := document.(type) {
	case nil:
		return
	case apiIndex:
		d.Resources = d.Resources[:exampleEntries]
		document = d
	case serviceCatalogue:
		d.Services = d.Services[:min(len(d.Services), 1)]
		document = d
	case pageIndex:
		d.Count, d.Pages[0].LastModified, d.Pages = 0, "…", d.Pages[:1]
		for _, page := range v.Site.Pages {
			d.Count += len(page.Path)
		}
		document = d
	case articleList:
		d.Count = len(v.Site.Articles)
		document = d
	case interface{ shortened() any }:
		document = d.shortened()
	case service:
		path, shortened = ServiceFile(d.ID), false
	default:
		shortened = false
	}
	w.Blockf("```sh\ncurl %s\n```", v.URL(path))
	if shortened {
		w.Block(phrase(lang, "The response, with its list cut short:", "Odpowiedź, ze skróconą listą:"))
	}
	w.Blockf("```json\n%s```", Encode(document))
}

func (v Version) writeFields(w *markdown.Writer, body reflect.Type, lang model.Lang) {
	header := strings.Split(phrase(lang, "Field|Type|Required|Meaning", "Pole|Typ|Wymagane|Znaczenie"), "|")
	w.Table(append([][]string{header}, fieldRows(v.schemaOf(body, ""), "", lang)...))
}

func fieldRows(s *schema, prefix string, lang model.Lang) [][]string {
	var rows [][]string
	for _, p := range s.properties {
		required, meaning := phrase(lang, "no", "nie"), p.description[lang]
		if p.required {
			required = phrase(lang, "yes", "tak")
		}
		// The ids of a large catalogue would not fit a table's cell.
		if enum := p.schema.enum; len(enum) > 0 && len(enum) <= 20 {
			meaning += ": `" + strings.Join(enum, "`, `") + "`"
		}
		rows = append(rows, []string{"`" + prefix + p.name + "`", p.schema.typeName(), required, meaning})
		if items := p.schema.items; items != nil && items.name != "" {
			rows = slices.Concat(rows, fieldRows(items, prefix+p.name+"[].", lang))
		} else if p.schema.name != "" {
			rows = slices.Concat(rows, fieldRows(p.schema, prefix+p.name+".", lang))
		}
	}
	return rows
}

func (s *schema) typeName() string {
	switch {
	case s.items != nil:
		return s.items.typeName() + `\[\]`
	case s.kind == "object" && s.name == "":
		return "{en, pl}: " + s.properties[0].schema.typeName()
	case s.format != "":
		return s.format
	}
	return s.kind
}
