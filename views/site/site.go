// Package site is the public website: each page as HTML and as its Markdown mirror.
// The two must say the same, so each .templ file also holds its page's mirror, or mirror.go does.
package site

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/views/markdown"
)

// SitemapMarkdownPath lists every page for agents.
const SitemapMarkdownPath = "/sitemap.md"

// Frame is what all the pages of one language share.
type Frame struct {
	Site    *model.Site
	Lang    model.Lang
	BaseURL string
	// Prefix goes in front of every path, to keep a preview inside itself.
	Prefix             string
	Stylesheet, Script string
	// CopyScript gives code blocks their button.
	CopyScript string
	// MenuScript and SearchScript are empty on a site that needs none.
	MenuScript, SearchScript string
	Icon, IconType           string
	// Logo and LogoOnDark are nil when the site has none.
	Logo, LogoOnDark *markdown.Image
	// Thanks is the path of the page that follows an enquiry. It is empty while the form opens a mail program.
	Thanks string

	footerOnce                 sync.Once
	footerHTML, footerMarkdown string
}

// View is one page in one language.
type View struct {
	*Frame
	Page *model.Page
	Body markdown.Document
	// Reference is the API's documentation, on the developers page.
	Reference markdown.Document
	Updated   time.Time
	// Image is the path of a picture for link previews, or "".
	Image string
	// Sharing is nil unless the page is a draft that has been shared.
	Sharing *Sharing
}

// Anchors lists the ids that a page keeps for itself, which a heading in its body cannot take.
func Anchors(page *model.Page) []string {
	switch {
	case page.Service != nil:
		return []string{"main", "standards", "deliverables", "enquire"}
	case page.Item == model.ContactPage:
		return []string{"main", "channels", "checklist", "form"}
	case page.Item == model.HomePage || page.Item == model.ServicesPage:
		return []string{"main", model.PenetrationTesting, model.Advisory}
	}
	return []string{"main"}
}

// OwnAnchors is Anchors, without those of a catalogue that the body's blocks have replaced.
func (f *Frame) OwnAnchors(page *model.Page) []string {
	homeInBlocks := page.Item == model.HomePage && page.Arranged(f.Lang)
	if homeInBlocks || page.Item == model.ServicesPage && page.HasBlock("services", f.Lang) {
		return []string{"main"}
	}
	return Anchors(page)
}

// LinkTargets lists the ids that the page really has: a part with nothing to show is left out.
func (v View) LinkTargets() []string {
	shown := map[string]bool{
		"main": true, "enquire": true, "channels": true, "form": true,
		"checklist": len(v.Site.Contact.Checklist) > 0,
	}
	if service := v.Page.Service; service != nil {
		shown["standards"], shown["deliverables"] = len(service.Standards) > 0, len(service.Deliverables) > 0
	} else if v.Page.Item.Fixed() {
		for _, group := range v.categories() {
			shown[group.id] = true
		}
	}
	ids := slices.DeleteFunc(v.OwnAnchors(v.Page), func(id string) bool { return !shown[id] })
	return slices.Concat(ids, v.Body.Anchors, v.Reference.Anchors)
}

// layout is one sort of page, in its two forms.
type layout struct {
	html   func(View) templ.Component
	mirror func(View, *markdown.Writer)
}

// layout follows from what the page has. A kind with nothing of its own gets its body and its facts.
func (v View) layout() layout {
	switch page := v.Page; {
	case page.Item == model.HomePage:
		return layout{homePage, View.writeHome}
	case page.Item == model.ServicesPage:
		return layout{servicesPage, View.writeServices}
	case page.Item == model.ContactPage:
		return layout{contactPage, View.writeContact}
	case page.Service != nil:
		return layout{servicePage, View.writeService}
	case page.List != nil:
		return layout{listPage, View.writeList}
	case page.Article != nil:
		return layout{articlePage, View.writeArticle}
	case page.Person != nil:
		return layout{personPage, View.writePerson}
	}
	return layout{plainPage, View.writePlain}
}

// HTML renders the page.
func (v View) HTML() []byte {
	return render(document(v, v.layout().html(v)), len(v.Body.HTML)+len(v.Reference.HTML))
}

// NotFoundHTML renders the page for a path that has none.
func (f *Frame) NotFoundHTML() []byte {
	return render(errorDocument(f, "404", "notFound", model.BuiltInPages()), 0)
}

// TooManyHTML renders the page for a visitor who is past the request limit.
func (f *Frame) TooManyHTML() []byte { return render(errorDocument(f, "429", "tooMany", nil), 0) }

func render(component templ.Component, bodyBytes int) []byte {
	const frameBytes = 5 << 10
	out := bytes.NewBuffer(make([]byte, 0, bodyBytes+frameBytes))
	if err := component.Render(context.Background(), out); err != nil {
		panic(fmt.Sprintf("site: rendering into memory failed: %v", err))
	}
	return out.Bytes()
}

// footers are the same on thousands of pages, so they are made once.
func (f *Frame) footers() (html, mirror string) {
	f.footerOnce.Do(func() {
		f.footerHTML = string(render(footer(f), 0))
		f.footerMarkdown = f.mirrorFooter()
	})
	return f.footerHTML, f.footerMarkdown
}

// Surroundings is what stands around the content of every page and mirror, so that a change to it can be told.
func (f *Frame) Surroundings() string {
	_, mirror := f.footers()
	return string(f.NotFoundHTML()) + mirror
}

func (f *Frame) footer() templ.Component {
	html, _ := f.footers()
	return templ.Raw(html)
}

// word is a piece of the site's fixed wording.
func (f *Frame) word(key string) string {
	text, known := f.Site.Wording[key]
	if !known {
		panic("site: no wording for " + key)
	}
	return text[f.Lang]
}

// Words are the labels that rendering a body adds.
func (f *Frame) Words() markdown.Words {
	return markdown.Words{
		Footnotes: f.word("footnotes"), BackToText: f.word("backToText"), FullSize: f.word("fullSize"),
		Note: f.word("calloutNote"), Tip: f.word("calloutTip"), Important: f.word("calloutImportant"),
		Warning: f.word("calloutWarning"), Caution: f.word("calloutCaution"),
		Done: f.word("taskDone"), NotDone: f.word("taskNotDone"),
	}
}

// camel turns a value such as "web-form" into part of a wording key.
func camel(value string) string {
	first, rest, found := strings.Cut(value, "-")
	if !found {
		return value
	}
	return first + strings.ToUpper(rest[:1]) + rest[1:]
}

func (f *Frame) categoryName(category string) string { return f.Site.Wording[camel(category)][f.Lang] }

func (f *Frame) href(path string) string { return f.Prefix + path }

func (f *Frame) page(id model.ItemID) *model.Page { return f.Site.Page(id) }

// pathOf is in the other language for a page that exists only there.
func (f *Frame) pathOf(page *model.Page) string { return page.Path[page.LangFor(f.Lang)] }

func (f *Frame) titleOf(page *model.Page) string { return page.Title[page.LangFor(f.Lang)] }

func (f *Frame) hrefOf(page *model.Page) string { return f.href(f.pathOf(page)) }

func (f *Frame) urlOf(page *model.Page) string { return f.BaseURL + f.pathOf(page) }

// switchTo is where the language switch leads: the same page if it exists there, else home.
func (f *Frame) switchTo(page *model.Page) string {
	if page == nil || page.Path[f.Lang.Other()] == "" {
		page = f.page(model.HomePage)
	}
	return page.Path[f.Lang.Other()]
}

func (f *Frame) otherLanguageName() string { return f.Site.Wording["languageName"][f.Lang.Other()] }

func (v View) title() string { return v.Page.Title[v.Lang] }

func (v View) url() string { return v.urlOf(v.Page) }

func (v View) mirrorPath() string { return v.Page.Path[v.Lang] + api.MirrorName }

func (v View) documentTitle() string {
	if v.title() == v.Site.Company.Name {
		return v.title()
	}
	return v.title() + " · " + v.Site.Company.Name
}

// trail is the pages above this one.
func (v View) trail() []crumb {
	if v.Page.Item == model.HomePage {
		return nil
	}
	var above []crumb
	if services := v.page(model.ServicesPage); v.Page.Service != nil {
		above = append(above, crumb{services.Title[v.Lang], services})
	}
	// A draft's parents may lead round in a circle.
	for parent := v.page(v.Page.Parent); parent != nil && len(above) < model.MaxDepth; parent = v.page(parent.Parent) {
		if parent.Item != model.HomePage {
			above = append(above, crumb{v.titleOf(parent), parent})
		}
	}
	slices.Reverse(above)
	return append([]crumb{{v.word("home"), v.page(model.HomePage)}}, above...)
}

type crumb struct {
	name string
	page *model.Page
}

// contents lists the headings of a page that is long enough to need a list of them.
func (v View) contents() []markdown.Heading {
	var headings []markdown.Heading
	for _, document := range []markdown.Document{v.Body, v.Reference} {
		for _, heading := range document.Headings {
			if heading.Text != "" && (heading.Level == 2 || heading.Level == 3 && v.Page.Item == model.DevelopersPage) {
				headings = append(headings, heading)
			}
		}
	}
	if len(headings) < 3 {
		return nil
	}
	return headings
}
