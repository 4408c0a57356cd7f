package site

import (
	"slices"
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
	w.Blockf("---\ntitle: %s\ndescription: %s\ncanonical_url: %s\n%slast_updated: %s\nlanguage: %s\n---",
		strconv.Quote(v.title()), strconv.Quote(model.OneLine(v.Page.Summary(v.Lang))), strconv.Quote(v.url()),
		v.dateLine(), v.Updated.Format(time.RFC3339), v.Lang)
	w.Blockf("> %s %s.", v.escaped("agentIndex"), markdown.LinkTo(api.LLMsPath, v.BaseURL+api.LLMsPath))

	start := w.Len()
	w.Block("# " + markdown.Escape(v.title()))
	w.Block(markdown.Escape(v.Page.Description[v.Lang]))
	v.writeImage(&w, v.Page.Image, "")
	v.layout().mirror(v, &w)
	w.Blockf("%s: %s · %s · %s", v.escaped("lastUpdated"), v.Updated.Format(time.DateOnly), "<"+v.url()+">",
		markdown.LinkTo(v.otherLanguageName(), v.BaseURL+v.switchTo(v.Page)))
	end := w.Len()

	w.Block(footer)
	whole = []byte(w.String())
	return whole, whole[start:end]
}

// WithoutColophon takes from a mirror's content its last line, which every page has.
func WithoutColophon(content string) string {
	return content[:max(strings.LastIndex(content, "\n\n"), 0)]
}

func (f *Frame) escaped(key string) string { return markdown.Escape(f.word(key)) }

func (f *Frame) heading(key string) string { return "## " + f.escaped(key) }

func (f *Frame) escapedList(texts []model.Text) []string {
	return markdown.EscapeAll(model.In(f.Lang, texts))
}

func (v View) dateLine() string {
	if v.Page.Article == nil {
		return ""
	}
	return "date: " + v.Page.Article.Date + "\n"
}

func (f *Frame) formURL() string { return f.urlOf(f.page(model.ContactPage)) + "#form" }

func (v View) writeService(w *markdown.Writer) {
	service, contact := v.Page.Service, v.Site.Contact
	w.Blockf("%s: %s", v.escaped("category"), markdown.Escape(v.categoryName(service.Category)))
	w.List("", v.detailLines(v.terms()))
	v.writeBody(w)
	w.List(v.heading("standards"), markdown.EscapeAll(service.Standards))
	w.List(v.heading("deliverables"), v.escapedList(service.Deliverables))
	w.List(v.heading("servicePeople"), v.entryLines(v.servicePeople()))
	v.writeQuotes(w, v.heading("testimonials"), v.serviceTestimonials())
	w.List(v.heading("relatedArticles"), v.entryLines(v.serviceArticles()))
	w.Block(v.heading("howToEnquire"))
	w.Block(v.reachUsLine())
	w.List("#"+v.heading("checklist"), v.escapedList(contact.Checklist))
	w.Block(markdown.LinkTo(v.word("formHeading"), v.formURL()))
}

// writeBody ends whatever list came before, which a body that starts with one would join.
func (v View) writeBody(w *markdown.Writer) {
	if v.Body.Mirror != "" && endsWithList(w.String()) {
		w.Block("---")
	}
	w.Block(v.Body.Mirror)
}

func endsWithList(text string) bool {
	text = strings.TrimSuffix(text, "\n")
	return strings.HasPrefix(text[strings.LastIndexByte(text, '\n')+1:], "- ")
}

func (v View) writeHome(w *markdown.Writer) {
	if v.Body.Actions == "" {
		contact := markdown.LinkTo(v.word("getInTouch"), v.urlOf(v.page(model.ContactPage)))
		services := markdown.LinkTo(v.word("allServices"), v.urlOf(v.page(model.ServicesPage)))
		w.Block(contact + " · " + services)
	}
	if v.Page.Arranged(v.Lang) {
		w.Block(v.Body.Mirror)
		return
	}
	w.Block(markdown.Escape(v.Site.Company.Description[v.Lang]))
	w.Block(v.Body.Mirror)
	w.Block(v.standard(model.StandardHome()...).Mirror)
}

func (v View) writeServices(w *markdown.Writer) {
	w.Block(v.Body.Mirror)
	w.Block(v.catalogue().Mirror)
}

func (v View) writeContact(w *markdown.Writer) {
	w.Block(v.Body.Mirror)
	channels := v.contactFacts()
	for i := range channels {
		if channels[i].href == "#form" {
			channels[i].href = v.formURL()
		}
	}
	w.List(v.heading("channels"), factLines(channels))
	w.List(v.heading("checklist"), v.escapedList(v.Site.Contact.Checklist))
	w.Block(v.heading("formHeading"))
	w.Block("<" + v.formURL() + ">")
	if notice := v.Site.Contact.PrivacyNotice[v.Lang]; notice != "" {
		w.Block(markdown.Escape(model.OneLine(notice)))
	}
	if policy := v.page(v.Site.Contact.PrivacyPolicy); policy != nil {
		w.Block(markdown.LinkTo(v.titleOf(policy), v.urlOf(policy)))
	}
	if !v.Site.Settings.FormPosts() {
		w.Block(v.escaped("formByMail"))
	}
}

func factLines(facts []fact) []string {
	lines := make([]string, len(facts))
	for i, shown := range facts {
		value := markdown.Escape(shown.value)
		if shown.href != "" {
			value = markdown.LinkTo(shown.value, shown.href)
		}
		lines[i] = markdown.Escape(shown.label) + ": " + value
		if shown.note != "" {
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
	w.Block(factLines([]fact{f.licence(f.BaseURL)})[0])
	return w.String()
}

func (f *Frame) mirrorFooter() string {
	var w markdown.Writer
	w.Block(f.CompanyDetails())
	var links []string
	seen := map[string]bool{}
	navigation := f.Site.Navigation
	home := []model.MenuEntry{{Page: f.page(model.HomePage)}}
	for _, entry := range model.Links(slices.Concat(home, navigation.Main, navigation.Footer)) {
		if target := f.menuTarget(entry, f.BaseURL); !seen[target] {
			links = append(links, markdown.LinkTo(f.menuLabel(entry), target))
			seen[target] = true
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
