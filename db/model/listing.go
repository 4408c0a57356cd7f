package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// listRule gives a kind's list page its defaults.
type listRule struct {
	title, description, slug Text
	perPage                  int
}

func (r listRule) page(kind Kind) builtIn {
	return builtIn{id: kind.ListPage(), lists: kind, fields: []Field{
		pageTitle.or(r.title[English], r.title[Polish]),
		pageDescription.or(r.description[English], r.description[Polish]),
		pageIntro,
		pageImage,
		pageSlug.or(r.slug[English], r.slug[Polish]),
	}}
}

// ListPage is the built-in page that lists the kind on the site, or "".
// Its handle is one that no site's own page is likely to have had.
func (k Kind) ListPage() ItemID {
	if rule := k.declaration().page; rule == nil || rule.list == nil {
		return ""
	}
	return ItemID(string(KindPage) + "-" + string(k) + "-list")
}

// Listing is one page of a list: of a kind's items, or of the articles with a tag.
type Listing struct {
	// Of is empty for a tag.
	Of Kind
	// All is the whole list, and Entries this page's part of it.
	All, Entries []*Page
	// Number is this page's place among Pages, from 1.
	Number int
	Pages  []*Page
}

// Generated reports whether the page belongs to no item: it is a tag's, or continues a list.
func (p *Page) Generated() bool { return p.List != nil && !p.Item.Fixed() }

func (l *Listing) shown(lang Lang) []any {
	parts := make([]any, len(l.Entries))
	for i, entry := range l.Entries {
		parts[i] = entry.inLists()[lang]
	}
	return parts
}

// writeListed joins the parts of listed as a ledger's digest would, once for all the lists that have the page.
func (p *Page) writeListed() map[Lang]any {
	written := map[Lang]any{}
	for _, lang := range Languages() {
		var parts []string
		for _, part := range listed(p, lang) {
			parts = append(parts, fmt.Sprint(part))
		}
		written[lang] = strings.Join(parts, "\x00")
	}
	return written
}

// listed is what a list says of a page.
func listed(page *Page, reader Lang) []any {
	lang := page.LangFor(reader)
	parts := []any{page.Title[lang], page.Description[lang]}
	if article := page.Article; article != nil {
		parts = append(parts, article.Date, article.Authors, article.Tags)
	}
	if finding := page.Finding; finding != nil {
		rating := cmp.Or(finding.Rating, &Rating{})
		parts = append(parts, finding.Vendor, finding.Product, finding.Fixed, finding.CVE, *rating)
	}
	if person := page.Person; person != nil {
		parts = append(parts, person.Photo, person.Certifications)
	}
	return parts
}

// newestFirst puts the one that was added later first among those of a day.
func newestFirst(a, b *Page) int {
	if a.Article.Date != b.Article.Date {
		return strings.Compare(b.Article.Date, a.Article.Date)
	}
	age := func(p *Page) string { return strings.TrimPrefix(string(p.Item), string(p.Item.Kind())) }
	return strings.Compare(age(b), age(a))
}

// addList adds a kind's list, if it has entries.
func (s *Site) addList(kind Kind, entries []*Page) {
	if kind.ListPage() == "" || len(entries) == 0 {
		return
	}
	first := s.read(s.Snapshot.Item(kind.ListPage()))
	s.Lists = append(s.Lists, first)
	s.addPaged(first, kind, entries, kind.declaration().page.list.perPage)
}

func (s *Site) addPaged(first *Page, of Kind, entries []*Page, perPage int) {
	var pages []*Page
	for part := range slices.Chunk(entries, perPage) {
		page, number := first, len(pages)+1
		if number > 1 {
			page = s.continuation(first, strconv.Itoa(number))
		}
		page.List = &Listing{Of: of, All: entries, Entries: part, Number: number}
		pages = append(pages, page)
	}
	for _, page := range pages {
		page.List.Pages = pages
		s.add(page)
	}
}

// generatedMark starts the id of a page that belongs to no item.
const generatedMark = "~"

func (s *Site) continuation(first *Page, number string) *Page {
	page := &Page{
		Item: generatedMark + first.Item + ItemID(generatedMark+number), Parent: first.Item, Path: Text{},
		Title: Text{}, Description: first.Description,
	}
	for lang, word := range Both("page", "strona") {
		page.Path[lang] = first.Path[lang] + word + "/" + number + "/"
		page.Title[lang] = first.Title[lang] + " – " + s.Wording["pageNumber"][lang] + " " + number
	}
	return page
}

func tagID(tag string) ItemID { return ItemID(generatedMark + "tag" + generatedMark + TagSlug(tag)) }

// TagPage lists the articles with a tag.
func (s *Site) TagPage(tag string) *Page { return s.Page(tagID(tag)) }

// TagPages lists the pages of an article's tags. Any other page has none.
func (s *Site) TagPages(page *Page) []*Page { return s.PagesOf(page.tags) }

// addTags spells each tag as its newest article does.
func (s *Site) addTags() {
	const perPage = 20
	spelling, articles := map[ItemID]string{}, map[ItemID][]*Page{}
	for _, article := range s.Articles {
		for i, id := range article.tags {
			spelling[id] = cmp.Or(spelling[id], article.Article.Tags[i])
			articles[id] = append(articles[id], article)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(articles)) {
		first := &Page{Item: id, Path: Text{}, Title: Text{}, Description: s.Wording["taggedText"]}
		for lang, word := range Both("tags", "tagi") {
			first.Path[lang] = PagePath(lang, word+"/"+TagSlug(spelling[id]))
			first.Title[lang] = s.Wording["tagged"][lang] + ": " + spelling[id]
		}
		s.Tags = append(s.Tags, spelling[id])
		s.addPaged(first, "", articles[id], perPage)
	}
}
