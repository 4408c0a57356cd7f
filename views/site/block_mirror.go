package site

import (
	"strings"

	"github.com/imprint-cms/imprint/views/markdown"
)

func hashes(level int) string { return strings.Repeat("#", min(level, 6)) + " " }

// title is empty under a heading of the author's.
func (b block) title(text string) string {
	if b.Level > 0 || text == "" {
		return ""
	}
	return "## " + markdown.Escape(text)
}

func (b block) writeServices(w *markdown.Writer) {
	for _, group := range b.serviceGroups() {
		w.Block(b.title(group.name))
		for _, page := range group.services {
			w.Block(hashes(b.entryLevel()) + markdown.LinkTo(page.Title[b.Lang], b.urlOf(page)))
			w.Block(markdown.Escape(page.Description[b.Lang]))
			w.List("", markdown.EscapeAll(page.Service.Standards))
		}
	}
}

func (b block) writeArticles(w *markdown.Writer) {
	w.List(b.title(b.articlesTitle()), b.entryLines(b.Pages))
}

func (b block) writePeople(w *markdown.Writer) {
	w.List(b.title(b.peopleTitle()), b.entryLines(b.Pages))
}

func (b block) writeClients(w *markdown.Writer) {
	var names []string
	for _, client := range b.Site.Credentials.Clients {
		names = append(names, markdown.Escape(client.Name))
	}
	w.List(b.title(b.word("clients")), names)
}

func (b block) writeTestimonials(w *markdown.Writer) {
	b.writeQuotes(w, b.title(b.word("testimonials")), b.Testimonials)
}

func (b block) writeAccreditations(w *markdown.Writer) {
	w.List(b.title(b.word("accreditations")), b.accreditationLines(true))
	if insurance := b.Site.Credentials.Insurance[b.Lang]; insurance != "" {
		w.Block(b.title(b.word("insurance")))
		w.Block(markdown.Escape(insurance))
	}
}

func (b block) writeFit(w *markdown.Writer) {
	w.List(hashes(b.ownLevel())+b.escaped("goodFit"), b.escapedList(b.Site.Guidance.GoodFit))
	w.List(hashes(b.ownLevel())+b.escaped("notOffered"), b.escapedList(b.Site.Guidance.NotOffered))
}

func (b block) writeFounders(w *markdown.Writer) {
	w.List(b.title(b.word("founders")), factLines(b.founderFacts()))
}

func (b block) writeEnquiry(w *markdown.Writer) {
	w.Block(b.title(b.word("howToEnquire")))
	w.Block(b.reachUsLine())
	w.Block(markdown.LinkTo(b.word("formHeading"), b.formURL()))
	w.List("**"+b.escaped("checklist")+"**", b.escapedList(b.Site.Contact.Checklist))
}

func (f *Frame) reachUsLine() string {
	contact := f.Site.Contact
	line := f.escaped("writeTo") + " " + markdown.LinkTo(contact.Email, mailto(contact.Email)) + "."
	if contact.Phone == "" {
		return line
	}
	return line + " " + f.escaped("orCall") + " " + markdown.LinkTo(contact.Phone, tel(contact.Phone)) + "."
}

func (b block) writeFile(w *markdown.Writer) {
	link := markdown.LinkTo(b.fileTitle(), b.BaseURL+b.File.Path())
	w.Blockf("%s (%s, %s)", link, b.File.Format(), b.size(b.File.Size))
}

func (b block) writeVideo(w *markdown.Writer) {
	w.Block(markdown.LinkTo(b.fileTitle(), b.BaseURL+b.File.Path()))
}

func (b block) writeIntro(w *markdown.Writer) {
	w.Block(markdown.Escape(b.Site.Company.Description[b.Lang]))
}

func (b block) writeSplit(w *markdown.Writer) { b.writeImage(w, b.image, "") }
