package render

import (
	"bytes"
	"encoding/xml"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/site"
)

// feedEntries is how many articles a feed holds.
const feedEntries = 50

// The elements of an Atom feed (RFC 4287).
type (
	atomFeed struct {
		XMLName  xml.Name   `xml:"http://www.w3.org/2005/Atom feed"`
		Lang     model.Lang `xml:"xml:lang,attr"`
		ID       string     `xml:"id"`
		Title    string     `xml:"title"`
		Subtitle string     `xml:"subtitle,omitempty"`
		Rights   string     `xml:"rights,omitempty"`
		Updated  time.Time  `xml:"updated"`
		Author   atomPerson `xml:"author"`
		Links    []atomLink `xml:"link"`
	}
	atomEntry struct {
		XMLName    xml.Name       `xml:"entry"`
		Lang       model.Lang     `xml:"xml:lang,attr"`
		ID         string         `xml:"id"`
		Title      string         `xml:"title"`
		Published  time.Time      `xml:"published"`
		Updated    time.Time      `xml:"updated"`
		Authors    []atomPerson   `xml:"author"`
		Link       atomLink       `xml:"link"`
		Categories []atomCategory `xml:"category"`
		Summary    string         `xml:"summary"`
		Content    atomContent    `xml:"content"`
	}
	atomPerson struct {
		Name string `xml:"name"`
		URI  string `xml:"uri"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Type string `xml:"type,attr"`
		Href string `xml:"href,attr"`
	}
	atomCategory struct {
		Term string `xml:"term,attr"`
	}
	atomContent struct {
		Type string `xml:"type,attr"`
		HTML string `xml:",chardata"`
	}
)

// addListFiles adds each list's complete index, and the feeds.
func (r *Renderer) addListFiles() {
	addFeed := func(page *model.Page, lang model.Lang, articles []*model.Page) {
		r.files[page.Path[lang]+site.FeedName] = file{headerSet: setAtom, fromPages: func(o *Output) [][]byte {
			return r.feed(o, pageRef{page, lang}, articles[:min(len(articles), feedEntries)])
		}}
	}
	for _, lang := range model.Languages() {
		if len(r.site.Articles) > 0 {
			addFeed(r.site.Page(model.HomePage), lang, r.site.Articles)
		}
		for _, list := range r.site.Lists {
			index := fixed(func() []byte { return r.frames[lang].Index(list) })
			r.files[list.Path[lang]+site.IndexName] = file{headerSet: setMarkdown, body: index}
			if list.List.Of.Dated() {
				addFeed(list, lang, list.List.All)
			}
		}
	}
}

// feedID stays the same through a change of slug, and a move to another database.
func (r *Renderer) feedID(ref pageRef) string {
	name := r.base.Hostname() + "/" + r.site.Snapshot.Item(ref.page.Item).Key() + "/" + string(ref.lang)
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte(name)).URN()
}

func (r *Renderer) feed(o *Output, of pageRef, articles []*model.Page) [][]byte {
	company, address := r.site.Company.Name, r.input.BaseURL+of.path()
	feed := atomFeed{
		Lang: of.lang, ID: r.feedID(of), Title: company, Subtitle: of.page.Description[of.lang],
		Author: atomPerson{company, r.input.BaseURL},
		Rights: r.site.Settings.Licence[of.lang],
		Links: []atomLink{
			{"self", "application/atom+xml", address + site.FeedName},
			{"alternate", "text/html", address},
		},
	}
	if of.page.List != nil {
		feed.Title += ": " + of.page.Title[of.lang]
	}
	var entries [][]byte
	for _, article := range articles {
		ref := pageRef{article, article.LangFor(of.lang)}
		entries = append(entries, o.feedEntry(ref))
		if updated := r.api.Ledger.LastModified(ref.page, ref.lang); updated.After(feed.Updated) {
			feed.Updated = updated
		}
	}
	end := []byte("</feed>")
	start, _ := xml.MarshalIndent(feed, "", "  ") // It is plain data.
	return slices.Concat([][]byte{[]byte(xml.Header), bytes.TrimSuffix(start, end)}, entries, [][]byte{end, {'\n'}})
}

// feedEntry depends on nothing that the article's page does not, and so has that page's key.
func (o *Output) feedEntry(ref pageRef) []byte {
	write := func() []byte {
		entry, _ := xml.MarshalIndent(o.renderer.feedEntry(ref), "  ", "  ") // It is plain data.
		return append(entry, '\n')
	}
	if o.renderer.input.Memory == nil { // A feed's preview must not wait for every page.
		return write()
	}
	return o.part("feed/"+string(ref.page.Item)+"/"+string(ref.lang), o.pages()[ref.page].Key, write)
}

func (r *Renderer) feedEntry(ref pageRef) atomEntry {
	page, lang := ref.page, ref.lang
	view, _ := r.viewIn(r.plainFrames[lang], ref)
	published, _ := time.Parse(time.DateOnly, page.Article.Date) // A wrong one is a problem.
	entry := atomEntry{
		Lang: lang, ID: r.feedID(ref), Title: page.Title[lang], Published: published, Updated: view.Updated,
		Link: atomLink{"alternate", "text/html", r.input.BaseURL + ref.path()}, Summary: page.Summary(lang),
		Content: atomContent{"html", view.FeedHTML()},
	}
	for _, author := range r.site.PagesOf(page.Article.Authors) {
		entry.Authors = append(entry.Authors, atomPerson{author.Title[lang], r.input.BaseURL + author.Path[lang]})
	}
	for _, tag := range page.Article.Tags {
		entry.Categories = append(entry.Categories, atomCategory{tag})
	}
	return entry
}
