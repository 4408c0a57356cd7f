package site

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

func (v View) terms() []detail { return v.termsOf(v.Page) }

func (f *Frame) termsOf(service *model.Page) []detail {
	var details []detail
	add := func(label, text, target string) {
		if text != "" {
			details = append(details, detail{f.word(label), []value{{text: text, target: target}}})
		}
	}
	terms := service.Terms
	if terms.PriceFrom != nil {
		add("priceFrom", f.printer().Sprintf("%d %s", *terms.PriceFrom, terms.Currency), "")
	}
	add("workDays", span(terms.DaysMin, terms.DaysMax), "")
	add("leadTime", span(terms.LeadTimeDays, terms.LeadTimeDays), "")
	add("retest", terms.Retest[f.Lang], "")
	if report := f.Site.File(terms.SampleReport); report != nil {
		title := cmp.Or(report.Title[f.Lang], report.Name)
		add("sampleReport", fmt.Sprintf("%s (%s, %s)", title, report.Format(), f.size(report.Size)), report.Path())
	}
	return details
}

// printer writes numbers as the frame's language does.
func (f *Frame) printer() *message.Printer { return message.NewPrinter(language.Make(string(f.Lang))) }

func (f *Frame) size(bytes int) string {
	if bytes < 1e6 {
		return f.printer().Sprintf("%d\u00a0kB", max(bytes/1e3, 1))
	}
	return f.printer().Sprintf("%.1f\u00a0MB", float64(bytes)/1e6)
}

func span(least, most *int) string {
	switch {
	case least == nil && most == nil:
		return ""
	case least == nil:
		return "≤ " + strconv.Itoa(*most)
	case most == nil:
		return strconv.Itoa(*least) + "+"
	case *least == *most:
		return strconv.Itoa(*least)
	}
	return fmt.Sprintf("%d–%d", *least, *most)
}

func (v View) servicePeople() []*model.Page { return v.Site.Referring(model.KindPerson, v.Page.Item) }

func (v View) serviceArticles() []*model.Page {
	articles := v.Site.ArticlesOf(v.Page.Item)
	return articles[:min(len(articles), 5)]
}

func (v View) serviceTestimonials() []model.Testimonial {
	return slices.DeleteFunc(slices.Clone(v.Site.Credentials.Testimonials), func(t model.Testimonial) bool {
		return t.Service != v.Page.Item
	})
}

// Standing is the accreditations, the team's certifications and the insurance, as lines of Markdown.
// It links to no other site, since tools fetch all that llms.txt links to.
func (f *Frame) Standing() []string {
	var lines []string
	if held := f.accreditationLines(false); len(held) > 0 {
		lines = append(lines, f.escaped("accreditations")+": "+strings.Join(held, "; "))
	}
	var certifications []string
	for _, page := range f.Site.Of(model.KindPerson) {
		certifications = append(certifications, page.Person.Certifications...)
	}
	slices.Sort(certifications)
	if len(certifications) > 0 {
		names := markdown.EscapeAll(slices.Compact(certifications))
		lines = append(lines, f.escaped("certifications")+": "+strings.Join(names, ", "))
	}
	if insurance := f.Site.Credentials.Insurance[f.Lang]; insurance != "" {
		lines = append(lines, f.escaped("insurance")+": "+markdown.Escape(insurance))
	}
	return lines
}

// TermsLines has a line of Markdown for each service that states any terms.
func (f *Frame) TermsLines() []string {
	var lines []string
	for _, service := range f.Site.Services {
		if terms := f.detailLines(f.termsOf(service)); len(terms) > 0 {
			lines = append(lines, markdown.Escape(f.titleOf(service))+" – "+strings.Join(terms, " · "))
		}
	}
	return lines
}
