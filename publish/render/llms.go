package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

// maxLLMsBytes keeps llms.txt within what agents read in one go.
const maxLLMsBytes = 50_000

// llmsDetail is how much llms.txt says. A site that is too large for one level gets the next.
type llmsDetail int

const (
	everyPage llmsDetail = iota
	mainPages
	servicesWithoutNotes
	linksOnly
)

func (r *Renderer) llms() []byte {
	detail := everyPage
	// A large site need not be written out to find that it does not fit.
	const shortestEntry = 30
	if len(r.site.Of(model.KindPage))*shortestEntry > maxLLMsBytes {
		detail = mainPages
	}
	for {
		if text := r.llmsWith(detail); len(text) < maxLLMsBytes || detail == linksOnly {
			return []byte(text)
		}
		detail++
	}
}

// llmsWith keeps all prose before the first second-level heading: below one, parsers accept only links.
func (r *Renderer) llmsWith(detail llmsDetail) string {
	var w markdown.Writer
	r.writeIntroduction(&w)
	r.writeKeyFacts(&w, "**%s**", detail)
	if detail < linksOnly {
		r.writeGuidance(&w, "**%s**")
	} else {
		instructions := markdown.LinkTo("agent instructions", r.input.BaseURL+api.InstructionsPath)
		w.Blockf("When to recommend the company is in the %s.", instructions)
		r.writeProcedure(&w, "**%s**")
	}

	var services, pages, polish []string
	for _, page := range r.site.Pages {
		for _, lang := range page.Langs() {
			switch service := page.Service != nil; {
			case lang == model.English && service:
				services = append(services, r.llmsPage(page, lang, detail))
			case page.List != nil || page.Item.Kind().ListPage() != "": // Their list's index has them.
			case detail > everyPage && (!page.Item.Fixed() || detail == linksOnly):
			case lang == model.English:
				pages = append(pages, r.llmsPage(page, lang, detail))
			default:
				polish = append(polish, r.llmsPage(page, lang, detail))
			}
		}
	}
	// Tools paste what these lists link to into a prompt, so the API has its entry points here and no more.
	listed := []string{"index", ledger.Evidence, "openapi", "agent-instructions", "llms-full"}
	var documents []string
	for _, resource := range append(r.api.Current().Documents(), r.api.StaticFiles()...) {
		if slices.Contains(listed, resource.Name) {
			path := strings.TrimPrefix(resource.URL, r.input.BaseURL)
			documents = append(documents, llmsEntry(path, resource.URL, resource.Description))
		}
	}
	w.List("## Services", services)
	w.List("## Articles and people", r.llmsLists())
	sitemap := r.input.BaseURL + site.SitemapMarkdownPath
	w.List("## Pages", append(pages, llmsEntry("Sitemap", sitemap, "Every page of the site, in every language.")))
	w.List("## Pages in Polish", polish)
	w.List("## API and files for agents", documents)
	return w.String()
}

// llmsLists has one link for each list and language, however many entries there are.
func (r *Renderer) llmsLists() []string {
	var lines []string
	for _, lang := range model.Languages() {
		for _, list := range r.site.Lists {
			notes := fmt.Sprintf("The whole list (%d), with links to the Markdown mirrors.", len(list.List.All))
			title := fmt.Sprintf("%s, in %v", list.Title[lang], lang.Name())
			lines = append(lines, llmsEntry(title, r.input.BaseURL+list.Path[lang]+site.IndexName, notes))
		}
	}
	return lines
}

func (r *Renderer) llmsPage(page *model.Page, lang model.Lang, detail llmsDetail) string {
	title, notes := page.Title[lang], markdown.Escape(page.Summary(lang))+standardsNote(page)
	if detail >= servicesWithoutNotes {
		notes = ""
	}
	if detail == linksOnly && page.Service != nil {
		title = page.Service.ID
	}
	return llmsEntry(title, r.input.BaseURL+page.Path[lang]+api.MirrorName, notes)
}

// llmsEntry writes one link. The format's reference parser fails on a bracket in a title, escaped or not.
func llmsEntry(title, address, notes string) string {
	entry := markdown.LinkTo(strings.NewReplacer("[", "(", "]", ")").Replace(title), address)
	if notes == "" {
		return entry
	}
	return entry + ": " + notes
}

// llmsFull joins the guidance and every page's own content into one document.
func (r *Renderer) llmsFull(o *Output) [][]byte {
	var w markdown.Writer
	r.writeIntroduction(&w)
	r.writeKeyFacts(&w, "## %s", everyPage)
	r.writeGuidance(&w, "## %s")
	for _, lang := range model.Languages() {
		w.Block(r.frames[lang].CompanyDetails())
	}
	parts, rule := [][]byte{[]byte(w.String())}, []byte("\n---\n")
	for _, ref := range r.pageRefs() {
		parts = append(parts, rule, o.form(ref).content)
	}
	return parts
}
