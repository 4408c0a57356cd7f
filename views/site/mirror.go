package site

import (
	"strconv"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/views/markdown"
)

// Mirror renders the page as Markdown. Content is the part of it that is the page's own, for llms-full.txt.
func (v View) Mirror() (whole, content []byte) {
	var w markdown.Writer
	_, footer := v.footers()
	w.Grow(len(v.Body.Mirror) + len(footer) + 1<<10)
	// Go's quoting is also YAML's.
	w.Blockf("---\ntitle: %s\ndescription: %s\ncanonical_url: %s\nlast_updated: %s\nlanguage: %s\n---",
		strconv.Quote(v.title()), strconv.Quote(model.OneLine(v.Page.Summary(v.Lang))), strconv.Quote(v.url()), v.Updated.Format(time.RFC3339), v.Lang)
	w.Blockf("> %s %s.", v.escaped("agentIndex"), markdown.LinkTo(api.LLMsPath, v.BaseURL+api.LLMsPath))

	start := w.Len()
	w.Block("# " + markdown.Escape(v.title()))
	w.Block(markdown.Escape(v.Page.Description[v.Lang]))
	v.writeContent(&w)
	w.Blockf("%s: %s · %s · %s", v.escaped("lastUpdated"), v.Updated.Format(time.DateOnly), "<"+v.url()+">",
		markdown.LinkTo(v.otherLanguageName(), v.BaseURL+v.switchTo(v.Page)))
	end := w.Len()

	w.Block(footer)
	whole = []byte(w.String())
	return whole, whole[start:end]
}

func (f *Frame) escaped(key string) string { return markdown.Escape(f.word(key)) }

func (f *Frame) heading(key string) string { return "## " + f.escaped(key) }

func (f *Frame) escapedList(texts []model.Text) []string {
	return markdown.EscapeAll(model.In(f.Lang, texts))
}

func (v View) writeContent(w *markdown.Writer) {
	contact, form := v.Site.Contact, v.urlOf(v.page(model.ContactPage))+"#form"
	switch service := v.Page.Service; {
	case service != nil:
		w.Blockf("%s: %s", v.escaped("category"), markdown.Escape(v.categoryName(service.Category)))
		w.Block(v.Body.Mirror)
		w.List(v.heading("standards"), markdown.EscapeAll(service.Standards))
		w.List(v.heading("deliverables"), v.escapedList(service.Deliverables))
		w.Block(v.heading("howToEnquire"))
		w.Blockf("%s %s.", v.escaped("writeTo"), markdown.LinkTo(contact.Email, mailto(contact.Email)))
		w.List("#"+v.heading("checklist"), v.escapedList(contact.Checklist))
		w.Block(markdown.LinkTo(v.word("formHeading"), form))
	case v.Page.Item == model.HomePage:
		w.Block(markdown.LinkTo(v.word("getInTouch"), v.urlOf(v.page(model.ContactPage))) + " · " + markdown.LinkTo(v.word("allServices"), v.urlOf(v.page(model.ServicesPage))))
		w.Block(markdown.Escape(v.Site.Company.Description[v.Lang]))
		w.Block(v.Body.Mirror)
		v.writeCatalogue(w)
		w.List(v.heading("goodFit"), v.escapedList(v.Site.Guidance.GoodFit))
		w.List(v.heading("notOffered"), v.escapedList(v.Site.Guidance.NotOffered))
		w.List(v.heading("founders"), factLines(v.founderFacts()))
	case v.Page.Item == model.ServicesPage:
		w.Block(v.Body.Mirror)
		v.writeCatalogue(w)
	case v.Page.Item == model.ContactPage:
		w.Block(v.Body.Mirror)
		channels := v.contactFacts()
		for i := range channels {
			if channels[i].href == "#form" {
				channels[i].href = form
			}
		}
		w.List(v.heading("channels"), factLines(channels))
		w.List(v.heading("checklist"), v.escapedList(contact.Checklist))
		w.Block(v.heading("formHeading"))
		w.Block("<" + form + ">")
		if v.Site.Settings.ContactFormURL == "" {
			w.Block(v.escaped("formByMail"))
		}
	default:
		w.Block(v.Body.Mirror)
		w.Block(v.Reference.Mirror)
	}
}

func (f *Frame) writeCatalogue(w *markdown.Writer) {
	for _, group := range f.categories() {
		w.Block("## " + markdown.Escape(group.name))
		for _, page := range group.services {
			w.Block("### " + markdown.LinkTo(page.Title[f.Lang], f.urlOf(page)))
			w.Block(markdown.Escape(page.Description[f.Lang]))
			w.List("", markdown.EscapeAll(page.Service.Standards))
		}
	}
}

func factLines(facts []fact) []string {
	lines := make([]string, len(facts))
	for i, shown := range facts {
		value := markdown.Escape(shown.value)
		if shown.href != "" {
			value = markdown.LinkTo(shown.value, shown.href)
		}
		if lines[i] = markdown.Escape(shown.label) + ": " + value; shown.note != "" {
			lines[i] += " – " + markdown.Escape(shown.note)
		}
	}
	return lines
}

// CompanyDetails is the footer's legal part, as Markdown.
func (f *Frame) CompanyDetails() string {
	var w markdown.Writer
	w.Block(f.heading("companyDetails"))
	w.Block(markdown.Escape(f.Site.Company.LegalName))
	w.List("", factLines(f.legalFacts()))
	w.Blockf("%s: %s", f.escaped("licence"), markdown.LinkTo(api.Licence, api.LicenceURL))
	return w.String()
}

func (f *Frame) mirrorFooter() string {
	var w markdown.Writer
	w.Block(f.CompanyDetails())
	var links []string
	seen := map[*model.Page]bool{}
	for _, pages := range [][]*model.Page{{f.page(model.HomePage)}, f.Site.Menu, f.Site.Footer} {
		for _, page := range f.inLanguage(pages) {
			if !seen[page] {
				links, seen[page] = append(links, markdown.LinkTo(f.linkText(page), f.urlOf(page))), true
			}
		}
	}
	// Agents look for this heading by its English name.
	w.Block("## Sitemap")
	w.Block(strings.Join(append(links, markdown.LinkTo("sitemap.md", f.BaseURL+SitemapMarkdownPath)), " · "))
	return w.String()
}

// NotFoundMarkdown is what an agent gets for a path that has no page.
func (f *Frame) NotFoundMarkdown() []byte {
	var w markdown.Writer
	w.Block("# " + f.escaped("notFoundTitle"))
	w.Block(f.escaped("notFoundText"))
	var links []string
	for _, path := range agentPaths() {
		links = append(links, markdown.LinkTo(path[1:], f.BaseURL+path))
	}
	w.List("", links)
	return []byte(w.String())
}
