package move

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// factFields gives the field for each name that old sites keep a fact under, written without separators.
var factFields = map[string]string{
	"vendor": "vendor", "product": "product", "affected": "affected", "affectedversions": "affected",
	"versions": "affected",
	"fixed":    "fixed", "fixedin": "fixed", "fixedversion": "fixed", "patched": "fixed", "cvss": "cvss",
	"cvssvector": "cvss", "vector": "cvss",
	"cve": "cve", "cves": "cve", "cveid": "cve", "cwe": "cwe", "cwes": "cwe", "cweid": "cwe", "timeline": "timeline",
	"client": "client", "customer": "client", "industry": "industry", "sector": "industry",
	"outcome": "outcome", "result": "outcome",
}

// fieldFor is nil for a fact that the page's kind has no place for.
func (g *page) fieldFor(name string) *model.Field {
	return g.kind.Field(factFields[strings.NewReplacer("_", "", "-", "", " ", "").Replace(name)])
}

func (g *page) fillFacts() {
	for _, v := range g.versions {
		for _, name := range slices.Sorted(maps.Keys(v.Facts)) {
			if field := g.fieldFor(name); field != nil {
				v.fillFact(field, v.Facts[name])
			}
		}
	}
	// A fact that is only in one language would block a page that is in both.
	for slot := range g.item.Slots() {
		if slot.Lang != "" && g.in(slot.Lang) != nil && factFields[cmp.Or(slot.List, slot.Field).Key] != "" {
			g.item.Values[slot.Path] = cmp.Or(g.item.Values[slot.Path], g.item.Values[slot.In(slot.Lang.Other()).Path])
		}
	}
}

var eventPattern = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)\S*[\s,:–—-]+(.+)$`)

func (v *version) fillFact(field *model.Field, values []string) {
	it := v.page.item
	accepts := func(field *model.Field, value string) bool {
		fix := cmp.Or(field.Check(field.Tidy(value)).Error(), model.CheckLength(value).Error())
		if fix != "" {
			why := model.Sentences(field.Check(field.Tidy(value)), model.CheckLength(value))
			v.note(source.Note{
				Topic: model.TopicDetail, Typed: value,
				Message: model.Say("“%s” was left out. %v", source.Excerpt(value), why),
			})
		}
		return fix == ""
	}
	switch joined := body.Words(strings.Join(values, ", ")); {
	case field.Key == "timeline":
		for i, value := range values {
			match := eventPattern.FindStringSubmatch(body.Words(value))
			if match == nil {
				match = []string{"", value, ""}
			}
			if accepts(&field.Entry[0], match[1]) && accepts(&field.Entry[1], match[2]) && match[2] != "" {
				v.addEvent(i, match[1], match[2])
			}
		}
	case field.Type == model.List:
		for value := range strings.FieldsFuncSeq(joined, func(r rune) bool { return strings.ContainsRune(", ;", r) }) {
			if accepts(&field.Entry[0], value) {
				it.AddEntry(field.Key, strings.ToUpper(value), map[string]string{"": value})
			}
		}
	case !accepts(field, joined):
	case field.Localised:
		it.Values[model.Path(field.Key, string(v.lang))] = joined
	default:
		it.Values[field.Key] = cmp.Or(it.Values[field.Key], joined)
	}
}

// addEvent takes the event at the same place and date in the other language for a translation.
func (v *version) addEvent(place int, date, event string) {
	it, field := v.page.item, "event."+string(v.lang)
	entries := it.Entries("timeline")
	if place < len(entries) && it.Values[model.Path("timeline", entries[place], "date")] == date {
		if path := model.Path("timeline", entries[place], field); it.Values[path] == "" {
			it.Values[path] = event
			return
		}
	}
	it.AddEntry("timeline", date+event, map[string]string{"date": date, field: event})
}

// noteDetails names the details that have no field here. It does not quote them, since they may be private.
func (p *planner) noteDetails() {
	having := map[string][]*version{}
	for _, g := range p.pages {
		for _, v := range g.versions {
			for name := range v.Facts {
				if g.fieldFor(name) == nil && name != "subtitle" && !g.gone {
					having[name] = append(having[name], v)
				}
			}
			if len(v.Tags) > 0 && !g.kind.Dated() && !g.gone {
				having["tags"] = append(having["tags"], v)
			}
		}
	}
	const few = 5
	for _, name := range slices.Sorted(maps.Keys(having)) {
		versions := having[name]
		message := model.Say("The detail “%s” has no field here, so it stayed behind.", source.Excerpt(name))
		if len(versions) > few {
			message = model.Say("The detail “%s” has no field here, so it stayed behind. Entries that have it: %d.", source.Excerpt(name), len(versions))
			versions = versions[:1]
		}
		for _, v := range versions {
			p.toDo(model.ToDo{
				Topic: model.TopicDetail, File: v.File, Line: v.LineOf(name), Item: v.page.item.ID,
				Message: message,
			})
		}
	}
}
