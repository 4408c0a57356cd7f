package move

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/views/markdown"
)

// version is an entry of the old site, on its way to being one language of a page.
type version struct {
	*source.Entry
	kind model.Kind
	// lang is empty for a third language, and for an entry that stays behind.
	lang                     model.Lang
	title, description, text string
	// groups are the names that it shares with its translations, the most certain first.
	groups []string
	// page is the one that its addresses lead to. It may be nil.
	page  *page
	notes []source.Note
}

const entryPrefix = "entry "

func entryKey(entry *source.Entry) string { return entryPrefix + entry.Key }

func (v *version) note(note source.Note) { v.notes = append(v.notes, note) }

func (v *version) isPublic() bool { return v.Hidden.IsZero() }

func (v *version) isEmpty() bool { return v.text == "" && v.description == "" }

// address is its own on the old site.
func (v *version) address() string { return v.Addresses[0] }

func (p *planner) convert() error {
	skipped, assumed := map[string][]*source.Entry{}, 0
	for i, entry := range p.site.Entries {
		if err := p.report(model.Say("Reading pages"), i+1, len(p.site.Entries)); err != nil {
			return err
		}
		v := &version{Entry: entry, notes: slices.Clone(entry.Notes)}
		p.versions = append(p.versions, v)
		var section string
		v.kind, section = p.kindOf(entry)
		switch {
		case v.kind == Skip:
			skipped[section] = append(skipped[section], entry)
		case isErrorPage(entry):
			v.kind = Skip
			p.toDo(model.ToDo{
				Topic: model.TopicLeftOut, File: v.File,
				Message: model.Say("The site has its own page for an address that is not found."),
			})
		case source.IsOurs(cmp.Or(entry.Language, p.language)):
			v.lang = model.Lang(cmp.Or(entry.Language, p.language))
			v.convert(p.site.Title)
			p.versions = append(p.versions, v.split()...)
			if entry.Language == "" {
				assumed++
			}
		}
	}
	for section, entries := range skipped {
		message := model.Say("The section %s was skipped, so its addresses lead nowhere. Entries: %d.", section, len(entries))
		p.toDo(model.ToDo{Topic: model.TopicLeftOut, File: entries[0].File, Line: entries[0].Line, Message: message})
	}
	if assumed > 0 && p.chosen.Language == "" && p.language != p.site.Language {
		note := model.Say("Entries that name no language were taken to be in %v, by their letters: %d. If that is wrong, choose the language and move in again.", model.Lang(p.language).Name(), assumed)
		p.plan.Notes = append(p.plan.Notes, note)
	}
	if !slices.ContainsFunc(p.versions, func(v *version) bool { return v.lang != "" }) {
		return model.Say("Nothing in English or Polish is left to move in. Skip fewer sections, or choose the language of the entries that name none.")
	}
	return nil
}

func isErrorPage(entry *source.Entry) bool {
	name := path.Base(entry.Addresses[0])
	return !isDated(entry) && (name == "404.html" || name == "404" && front.Stem(entry.File) == "404")
}

var homeTitles = []string{"home", "home-page", "homepage", "index", "start", "strona-glowna"}

func (v *version) convert(siteTitle string) {
	// Saving tidies a text, which could change its meaning after it has been checked.
	v.text = model.KindPage.Field("body").Tidy(strings.TrimSpace(v.Body(v.note)))
	v.title = model.OneLine(body.Words(v.Title))
	v.description = body.Words(v.Description)
	heading, level, rest := body.Heading(v.text)
	if heading != "" && (v.title == "" && level == 1 || model.Fold(heading) == model.Fold(v.title)) {
		v.title, v.text = cmp.Or(v.title, heading), rest
	}
	if v.Home && (v.title == "" || slices.Contains(homeTitles, model.Slugify(v.title))) {
		v.title = siteTitle
	} else if v.title == "" {
		v.title = titleFrom(cmp.Or(v.Slug, v.Date, front.Stem(v.File)))
		v.note(source.Note{
			Topic:   model.TopicDetail,
			Message: model.Say("It had no title, so it is called “%s”.", v.title),
		})
	}
	if v.description == v.title { // It would stand right under it.
		v.description = ""
	}
	for _, subtitle := range v.Facts["subtitle"] {
		v.lead(body.Words(subtitle))
	}
	if !model.CheckLength(v.description).IsZero() {
		v.lead(v.description)
		v.description = ""
		v.note(source.Note{
			Topic:   model.TopicText,
			Message: model.Say("Its description was too long for one, and now opens the text."),
		})
	}
	if !model.CheckLength(v.title).IsZero() {
		v.lead(v.title)
		v.title = source.Excerpt(v.title)
		v.note(source.Note{
			Topic:   model.TopicText,
			Message: model.Say("Its title was too long for one, and now opens the text."),
		})
	}
}

func (v *version) lead(words string) {
	v.text = strings.TrimSpace(markdown.Escape(words) + "\n\n" + v.text)
}

func titleFrom(name string) string {
	letters := []rune(cmp.Or(model.OneLine(strings.NewReplacer("-", " ", "_", " ").Replace(name)), "…"))
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// split moves what is past the limit of a body to further pages, each linked from the one before.
func (v *version) split() (further []*version) {
	if len(body.Split(v.text)) == 1 {
		return nil
	}
	// The definitions of references would be in the last part only.
	inline := body.Relink(v.text, func(link body.Link) body.Target {
		return body.Target{Address: link.Address, Shown: link.IsImage}
	})
	parts, last := body.Split(inline), v
	v.text = parts[0]
	for i, text := range parts[1:] {
		mark := fmt.Sprintf("-%d", i+2)
		entry := &source.Entry{
			Key: v.Key + "#" + mark, File: v.File, Text: v.Text, Line: v.Line, Sections: v.Sections,
			Slug: cmp.Or(v.Slug, v.title) + mark,
			Date: v.Date, Hidden: v.Hidden, Authors: v.Authors, Tags: v.Tags, Parent: v.Key, Order: v.Order,
		}
		byQuery := "?part=" + url.QueryEscape(entry.Key)
		entry.Addresses = []string{strings.Split(v.address(), "?")[0] + byQuery}
		for _, group := range v.Groups {
			entry.Groups = append(entry.Groups, group+mark)
		}
		next := &version{
			Entry: entry, kind: v.kind, lang: v.lang,
			title: fmt.Sprintf("%s (%d)", source.Excerpt(v.title), i+2), text: text,
		}
		last.text += "\n\n" + markdown.LinkTo(next.title, byQuery)
		further = append(further, next)
		last = next
	}
	if len(further) > 0 {
		v.note(source.Note{
			Topic:   model.TopicText,
			Message: model.Say("It was over the limit of %d KB for a page, and goes on in further ones: %d.", model.MaxBodyBytes>>10, len(further)),
		})
	}
	return further
}
