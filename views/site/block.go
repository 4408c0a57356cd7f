package site

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// block is one that takes from the content, at its place on a page.
type block struct {
	*Frame
	model.Directive
	model.Filling
	markdown.Place
	on    *model.Page
	image model.ItemID
}

// blockForms are a block's two forms.
type blockForms struct {
	html   func(block) templ.Component
	mirror func(block, *markdown.Writer)
}

var formsOfBlocks = map[string]blockForms{
	"services":       {servicesBlock, block.writeServices},
	"articles":       {articlesBlock, block.writeArticles},
	"people":         {peopleBlock, block.writePeople},
	"clients":        {clientsBlock, block.writeClients},
	"testimonials":   {testimonialsBlock, block.writeTestimonials},
	"accreditations": {accreditationsBlock, block.writeAccreditations},
	"fit":            {fitBlock, block.writeFit},
	"founders":       {foundersBlock, block.writeFounders},
	"enquiry":        {enquiryBlock, block.writeEnquiry},
	"file":           {fileBlock, block.writeFile},
	"video":          {videoBlock, block.writeVideo},
	"intro":          {introBlock, block.writeIntro},
	"split":          {splitBlock, block.writeSplit},
}

// Fill writes what a block takes from the content. image is the one that the directive names, if any.
func (f *Frame) Fill(page *model.Page, d model.Directive, place markdown.Place, image model.ItemID) markdown.Filled {
	b := block{f, d, f.Site.Fill(d, f.Lang), place, page, image}
	forms, takesAny := formsOfBlocks[d.Block.Name]
	if !takesAny || b.Empty() && image == "" {
		return markdown.Filled{}
	}
	var w markdown.Writer
	forms.mirror(b, &w)
	return markdown.Filled{HTML: string(render(forms.html(b), 0)), Mirror: w.String()}
}

// standard fills the blocks that a built-in page has by itself. Their ids are among its Anchors.
func (v View) standard(directives ...model.Directive) markdown.Filled {
	var html strings.Builder
	var w markdown.Writer
	for _, d := range directives {
		filled := v.Fill(v.Page, d, markdown.Place{Claim: func(id string) string { return id }}, "")
		html.WriteString(filled.HTML)
		w.Block(filled.Mirror)
	}
	return markdown.Filled{HTML: html.String(), Mirror: w.String()}
}

// catalogue is what the list of services shows below its body, unless that has placed them itself.
func (v View) catalogue() markdown.Filled {
	if v.Page.HasBlock("services", v.Lang) {
		return markdown.Filled{}
	}
	services, _ := model.ReadDirective("::services")
	return v.standard(services)
}

// InSections reports whether a page's body takes its whole width. One with a panel beside it never does.
func (f *Frame) InSections(page *model.Page) bool {
	id := page.Item
	hasPanel := id.Kind() != model.KindPage || id == model.ContactPage || id == model.DevelopersPage
	return !hasPanel && page.Arranged(f.Lang)
}

// anchor gives ids only on the built-in pages: another's are remembered by its revision, so may not follow the content.
func (b block) anchor(stem string) string {
	if b.Level > 0 || b.on.Item != model.HomePage && b.on.Item != model.ServicesPage {
		return ""
	}
	return b.Claim(stem)
}

// ownLevel is that of a heading that the block always has, and entryLevel that of each thing that it lists.
func (b block) ownLevel() int   { return max(b.Level+1, 2) }
func (b block) entryLevel() int { return max(b.Level+1, 3) }

// standing is the class that spaces a block that has no band.
func (b block) standing() string {
	if b.Level > 0 {
		return "block"
	}
	return "section"
}

// serviceGroups has them all in one under a heading of the author's.
func (b block) serviceGroups() []category {
	if b.Level > 0 {
		return []category{{services: b.Pages}}
	}
	return slices.DeleteFunc(b.categories(), func(group category) bool {
		return !slices.Contains(b.Pages, group.services[0])
	})
}

func (b block) articlesTitle() string {
	switch list := b.page(model.Kind(b.Arguments["kind"]).ListPage()); {
	case list != nil:
		return list.Title[b.Lang]
	case b.Arguments["service"] != "" || b.Arguments["tag"] != "":
		return b.word("relatedArticles")
	}
	return b.word("latest")
}

func (b block) peopleTitle() string {
	if b.Arguments["service"] != "" {
		return b.word("servicePeople")
	}
	if team := b.page(model.KindPerson.ListPage()); team != b.on {
		return team.Title[b.Lang]
	}
	return "" // The page's own title has just said it.
}

func (f *Frame) founderFacts() []fact {
	var facts []fact
	for _, founder := range f.Site.Company.Founders {
		facts = append(facts, fact{label: founder.JobTitle[f.Lang], value: founder.Name, href: founder.SameAs})
	}
	return facts
}
