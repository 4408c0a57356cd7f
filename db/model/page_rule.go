package model

import (
	"cmp"
	"slices"
	"sync"
)

// pageRule says how a kind's items become pages.
type pageRule struct {
	// These are the keys of the fields that make the page. A localised slug that is empty follows the title.
	description, body, slug string
	// oneLanguage lets an item exist in only one of the languages.
	oneLanguage bool
	// read adds what is particular to the kind. It may be nil.
	read func(Item, *Page)
	// builtIn are the kind's items that always exist.
	builtIn []builtIn
	// list is the page that lists the kind, and under whose address its items stand. It may be nil.
	list *listRule
}

func (d *declaration) declareBuiltIn() {
	for i, page := range d.page.builtIn {
		addBuiltIn(page, i)
	}
	if d.page.list != nil {
		addBuiltIn(d.page.list.page(d.kind), d.place)
	}
}

// Page is one page of the site, in each language that it exists in.
type Page struct {
	Item ItemID
	// Path lacks a language that the page does not exist in.
	Path                     Text
	Title, Description, Body Text
	// Image stands beside the title, and Parent above the page. Either may be empty.
	Image, Parent ItemID
	// Directives are those of the body. The map is nil if there are none.
	Directives map[Lang][]Directive
	// Mentioned has those, and every other line of either body that the parser might yet take for one.
	Mentioned []Directive

	// Each of these is set on the pages of the kinds that have it.
	Service *Service
	Terms   Terms
	Article *Article
	Finding *Finding
	Person  *Person
	List    *Listing

	// refers lists the items that its fields point at.
	refers []ItemID
	// tags holds the id of each tag's page.
	tags []ItemID
	// inLists is what a list says of it, by the reader's language.
	inLists func() map[Lang]any
}

// Langs lists the languages that the page exists in.
func (p *Page) Langs() []Lang {
	return slices.DeleteFunc(Languages(), func(lang Lang) bool { return p.Path[lang] == "" })
}

// LangFor is the language in which a reader meets the page: theirs if it exists in it.
func (p *Page) LangFor(reader Lang) Lang {
	if p.Path[reader] == "" {
		return reader.Other()
	}
	return reader
}

// Summary is the page's description, or its title where staff gave none.
func (p *Page) Summary(lang Lang) string {
	if description := p.Description[lang]; description != "" {
		return description
	}
	return p.Title[lang]
}

// ExistsIn reports whether the item has a version in a language. Where its kind allows, it lacks
// one by having nothing typed in it while the other has something.
func (it Item) ExistsIn(lang Lang) bool {
	d := it.Kind().declaration()
	if lang == "" || d.page == nil || !d.page.oneLanguage || it.ID.Fixed() {
		return true
	}
	written := func(l Lang) bool {
		suffix := "." + string(l)
		return it.Values[d.many.TitleKey+suffix] != "" ||
			it.Values[d.page.description+suffix] != "" ||
			it.Values[d.page.body+suffix] != ""
	}
	return written(lang) || !written(lang.Other())
}

// BodyPath is the slot that holds the body of an item's page.
func (it Item) BodyPath(lang Lang) string {
	if rule := it.Kind().declaration().page; rule != nil {
		return Path(rule.body, string(lang))
	}
	return ""
}

// readPage leaves the address to the site, since it may depend on other items.
func readPage(it Item, company string) *Page {
	d := it.Kind().declaration()
	page := &Page{
		Item: it.ID, Title: it.inEveryLanguage(d.many.TitleKey),
		Description: it.text(d.page.description),
		Body:        it.text(d.page.body),
		Image:       ItemID(it.Values[pageImage.Key]),
		Parent:      cmp.Or(ItemID(it.Values[parentField.Key]), it.Kind().ListPage()),
	}
	english, polish := DirectivesIn(page.Body[English]), DirectivesIn(page.Body[Polish])
	if len(english)+len(polish) > 0 {
		page.Directives = map[Lang][]Directive{English: english, Polish: polish}
	}
	page.Mentioned = append(directivesMentionedIn(page.Body[English]), directivesMentionedIn(page.Body[Polish])...)
	for _, reference := range it.References() {
		page.refers = append(page.refers, reference.Target)
	}
	page.inLists = sync.OnceValue(page.writeListed)
	if it.ID.Fixed() {
		page.Title.about(company)
		page.Description.about(company)
	} else if d.page.read != nil {
		d.page.read(it, page)
	}
	if page.Article != nil {
		for _, tag := range page.Article.Tags {
			page.tags = append(page.tags, tagID(tag))
		}
	}
	return page
}
