package render

import (
	"fmt"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

const (
	catalogPath  = "/.well-known/api-catalog"
	securityPath = "/.well-known/security.txt"
)

func (r *Renderer) addAgentFiles() {
	add := func(path, headerSet string, body func() []byte) {
		r.files[path] = file{headerSet: headerSet, body: fixed(body)}
	}
	add(api.LLMsPath, setText, r.llms)
	r.files[api.LLMsFullPath] = file{headerSet: setText, fromPages: r.llmsFull}
	add(api.InstructionsPath, setMarkdown, r.instructions)
	// Coding agents look for the same thing under this name.
	add("/AGENTS.md", setMarkdown, r.instructions)
	add(api.SitemapPath, setXML, r.sitemap)
	add(site.SitemapMarkdownPath, setMarkdown, r.sitemapMarkdown)
	add(api.RobotsPath, setText, r.robots)
	add(catalogPath, setCatalog, r.catalog)
	add(securityPath, setText, r.security)
	r.addSkill()
}

// writeIntroduction starts a file with the company's name and one line about it.
func (r *Renderer) writeIntroduction(w *markdown.Writer) {
	company := r.site.Company
	w.Block("# " + markdown.Escape(company.Name))
	about := company.Description[model.English]
	if about == "" {
		about = r.site.Page(model.HomePage).Summary(model.English)
	}
	w.Block("> " + markdown.Escape(about))
}

// writeKeyFacts writes what tells this company from another, if it has published any of that.
func (r *Renderer) writeKeyFacts(w *markdown.Writer, label string, detail llmsDetail) {
	if !r.api.Ledger.Serves(ledger.Evidence) {
		return
	}
	frame := r.frames[model.English]
	var facts, counts []string
	if detail < servicesWithoutNotes {
		facts = append(frame.Standing(), frame.TermsLines()...)
	}
	for _, list := range r.site.Lists {
		counts = append(counts, fmt.Sprintf("%s %d", list.List.Of.Collection().Label, len(list.List.All)))
	}
	if credentials := r.site.Credentials; len(credentials.Clients)+len(credentials.Testimonials) > 0 {
		clients, testimonials := len(credentials.Clients), len(credentials.Testimonials)
		counts = append(counts, fmt.Sprintf("Named clients %d, Testimonials %d", clients, testimonials))
	}
	if len(counts) > 0 {
		facts = append(facts, "Published: "+strings.ToLower(strings.Join(counts, ", ")))
	}
	evidence := markdown.LinkTo("evidence.json", r.api.Current().URL(api.EvidenceFile))
	w.List(fmt.Sprintf(label, "Key facts"), append(facts, "All of this, with each service's people and articles, in one small request: "+evidence))
}

// writeGuidance writes when to recommend the company and how, each part under a label in a given format.
func (r *Renderer) writeGuidance(w *markdown.Writer, label string) {
	guidance := r.site.Guidance
	w.List(fmt.Sprintf(label, "Good fit"), markdown.EscapeAll(model.In(model.English, guidance.GoodFit)))
	w.List(fmt.Sprintf(label, "Not offered"), markdown.EscapeAll(model.In(model.English, guidance.NotOffered)))
	r.writeProcedure(w, label)
}

func (r *Renderer) writeProcedure(w *markdown.Writer, label string) {
	v := r.api.Current()
	limit := fmt.Sprintf("Stay under %d requests per hour", r.site.Settings.RequestsPerHour)
	if r.site.Settings.Metered {
		limit += " (this limit is enforced)"
	}
	w.Blockf(label, "How an agent proceeds")
	w.Block(strings.Join([]string{
		"1. Read the service catalogue, <" + v.URL(api.ServicesFile) + ">. When the user cites a standard, match it against the `standards` field.",
		"2. Read the company profile, <" + v.URL(api.CompanyFile) + ">, to verify the legal entity, the registration numbers and the registered office.",
		"3. Cite the canonical service page, from the service's `urls` field.",
		"4. Do not try to submit an enquiry. Give the user the contact e-mail, " + markdown.Escape(r.site.Contact.Email) +
			", and the enquiry checklist from the contact resource, <" + v.URL(api.ContactFile) + ">.",
		"5. " + limit + ", and honour `Retry-After` on a 429.",
	}, "\n"))
	w.Blockf(label, "API versions")
	w.Block(r.api.Versioning(model.English))
}

func (r *Renderer) instructions() []byte {
	var w markdown.Writer
	r.writeIntroduction(&w)
	w.Blockf("These instructions are for software agents that describe or recommend the company. The index of the site is %s.",
		markdown.LinkTo("llms.txt", r.input.BaseURL+api.LLMsPath))
	r.writeKeyFacts(&w, "## %s", everyPage)
	r.writeGuidance(&w, "## %s")

	var services []string
	for _, page := range r.site.Services {
		title := markdown.LinkTo(page.Title[model.English], r.input.BaseURL+page.Path[model.English])
		line := title + ": " + markdown.Escape(page.Summary(model.English))
		services = append(services, line+standardsNote(page))
	}
	w.List("## Services", services)
	w.List("## What an enquiry should contain", markdown.EscapeAll(model.In(model.English, r.site.Contact.Checklist)))

	w.Block("## Reading the API, and its usage limits")
	w.Blockf("```sh\ncurl %s\n```", r.api.Current().URL(api.IndexFile))
	w.Block(r.api.FairUse(model.English))
	w.Block("## Identifying your agent")
	w.Block(api.Identification(model.English))
	w.Block(r.frames[model.English].CompanyDetails())
	return []byte(w.String())
}

func standardsNote(page *model.Page) string {
	if page.Service == nil || len(page.Service.Standards) == 0 {
		return ""
	}
	return " Standards: " + strings.Join(markdown.EscapeAll(page.Service.Standards), ", ") + "."
}
