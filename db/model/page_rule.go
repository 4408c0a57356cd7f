package model

import "slices"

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
}

func (r *pageRule) declareBuiltIn(Kind) {
	for i, page := range r.builtIn {
		addBuiltIn(page, i)
	}
}

// Page is one page of the site, in each language that it exists in.
type Page struct {
	Item ItemID
	// Path lacks a language that the page does not exist in.
	Path                     Text
	Title, Description, Body Text
	// Service is set on a service's page.
	Service *Service
}

// Langs lists the languages that the page exists in.
func (p *Page) Langs() []Lang {
	return slices.DeleteFunc(Languages(), func(lang Lang) bool { return p.Path[lang] == "" })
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
		return it.Values[d.many.TitleKey+suffix] != "" || it.Values[d.page.description+suffix] != "" || it.Values[d.page.body+suffix] != ""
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
		Item: it.ID, Title: it.inEveryLanguage(d.many.TitleKey), Description: it.text(d.page.description), Body: it.text(d.page.body),
	}
	if it.ID.Fixed() {
		page.Title.about(company)
		page.Description.about(company)
	} else if d.page.read != nil {
		d.page.read(it, page)
	}
	return page
}

// Shown lists what a page says in one language, without its header, footer or generated examples.
// Ledgers hold a digest of it, so a field adds nothing while it is empty.
func (s *Site) Shown(page *Page, lang Lang) []any {
	parts := []any{page.Title[lang], page.Description[lang], page.Body[lang]}
	if fixed := builtIns[page.Item]; fixed != nil {
		if fixed.shows != nil {
			parts = append(parts, fixed.shows(s, lang)...)
		}
		return parts
	}
	it := s.Snapshot.Item(page.Item)
	d := it.Kind().declaration()
	apart := []string{d.many.HandleKey, d.many.TitleKey, d.page.description, d.page.body, d.page.slug}
	for i := range d.fields {
		field := &d.fields[i]
		if field.Managed || field.offPage || slices.Contains(apart, field.Key) {
			continue
		}
		switch values := it.valuesIn(field, lang); {
		case field.alwaysShown && field.Type == List:
			parts = append(parts, values)
		case field.alwaysShown:
			parts = append(parts, it.Get(field.Key))
		case len(values) > 0:
			parts = append(parts, field.Key, len(values))
			for _, value := range values {
				parts = append(parts, value)
			}
		}
	}
	return parts
}

// valuesIn lists what a reader of one language meets of a field.
func (it Item) valuesIn(field *Field, lang Lang) []string {
	var values []string
	for _, slot := range it.SlotsOf(field) {
		filled := it.Values[slot.Path] != "" || slot.List != nil && !it.blank(slot.List, slot.Entry)
		if filled && (slot.Lang == "" || slot.Lang == lang) {
			values = append(values, it.Value(slot))
		}
	}
	return values
}
