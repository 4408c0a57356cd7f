package model

import (
	"cmp"
	"slices"
)

// Shown lists what a page says in one language, without its header, footer or generated examples.
// Ledgers hold a digest of it, so a field adds nothing while it is empty.
func (s *Site) Shown(page *Page, lang Lang) []any {
	parts := []any{page.Title[lang], page.Description[lang], page.Body[lang]}
	for _, directive := range page.Directives[lang] {
		parts = append(parts, s.Fill(directive, lang).parts...)
	}
	if page.Item.Fixed() && page.Image != "" {
		parts = append(parts, page.Image)
	}
	if page.List != nil {
		return append(parts, page.List.shown(lang)...)
	}
	if fixed := builtIns[page.Item]; fixed != nil {
		if fixed.shows != nil && (page.Item != HomePage || !page.Arranged(lang)) {
			parts = append(parts, fixed.shows(s, lang)...)
		}
		return parts
	}
	return append(parts, s.Snapshot.Item(page.Item).shown(lang)...)
}

// shown lists the fields that a page shows beside its title, description and body.
func (it Item) shown(lang Lang) []any {
	var parts []any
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

// Fact is a field that a page shows in its panel.
type Fact struct {
	Label string
	// Type is that of each value.
	Type   Type
	Values []string
}

// Facts lists those that a page has filled.
func (s *Site) Facts(page *Page, lang Lang) []Fact {
	var facts []Fact
	it := s.Snapshot.Item(page.Item)
	fields := it.Fields()
	for i := range fields {
		field := &fields[i]
		if !field.fact {
			continue
		}
		label := cmp.Or(s.Wording[field.Key][lang], field.Label)
		fact := Fact{Label: label, Type: field.Type, Values: it.valuesIn(field, lang)}
		if field.Type == List {
			fact.Type = field.Entry[0].Type
		}
		if len(fact.Values) > 0 {
			facts = append(facts, fact)
		}
	}
	return facts
}
