package move

import (
	"cmp"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/views/markdown"
)

// fill gives a page's item all but its texts, its picture and its place.
func (p *planner) fill(g *page) {
	it := g.item
	for _, v := range g.versions {
		it.Values["title."+string(v.lang)] = v.title
		it.Values["description."+string(v.lang)] = v.description
	}
	if !it.ID.Fixed() {
		it.SetHidden(!g.first().isPublic() || p.hasDouble(g))
	}
	if g.kind.Dated() {
		p.fillArticle(g)
	}
}

func (p *planner) fillArticle(g *page) {
	it := g.item
	for _, v := range g.versions {
		if v.Date != "" && g.kind.Field("date").Check(v.Date).IsZero() {
			it.Values["date"] = min(cmp.Or(it.Values["date"], v.Date), v.Date)
		}
		for _, typed := range p.authorsOf(v) {
			if author := p.author(typed); author != nil && author.id != "" {
				it.AddEntry("authors", string(author.id), map[string]string{"": string(author.id)})
			}
		}
		for _, typed := range v.Tags {
			isSeparator := func(r rune) bool { return r == ',' || r == ';' }
			for tag := range strings.FieldsFuncSeq(body.Words(typed), isSeparator) {
				v.addTag(strings.TrimSpace(tag))
			}
		}
	}
	if it.Values["date"] == "" {
		it.Values["date"] = cmp.Or(p.memory.base(it.ID).Values["date"], p.now.Format(time.DateOnly))
		g.first().note(source.Note{
			Topic:   model.TopicDetail,
			Message: model.Say("It had no date, so it has that of the move."),
		})
	}
	g.fillFacts()
}

func (v *version) addTag(tag string) {
	if fix := model.CheckTag(tag); tag != "" && !fix.IsZero() {
		v.note(source.Note{
			Topic: model.TopicDetail, Typed: tag,
			Message: model.Say("The tag “%s” was left out. %v", source.Excerpt(tag), fix),
		})
	} else if tag != "" {
		v.page.item.AddEntry("tags", model.TagSlug(tag), map[string]string{"": tag})
	}
}

// evenOut fills what only one language has, since a page in both must have each text in both.
func (p *planner) evenOut(g *page) {
	it := g.item
	for _, lang := range model.Languages() {
		own, other := "."+string(lang), "."+string(lang.Other())
		if !it.ExistsIn(lang) {
			continue
		}
		if it.Get("description"+own) == "" && it.Values["description"+other] != "" {
			it.Values["description"+own] = cmp.Or(body.Opening(it.Values["body"+own]), it.Get("title"+own))
		}
		if it.Get("body"+own) == "" && it.Values["body"+other] != "" {
			it.Values["body"+own] = p.standIn(g, lang)
			message := model.Say("It had no text in %v, so one line stands in for it there.", lang.Name())
			v := cmp.Or(g.in(lang), g.first())
			p.toDo(model.ToDo{
				Topic: model.TopicText, File: v.File, Line: v.Line, Item: it.ID, Path: "body" + own,
				Message: message,
			})
		}
	}
}

func (p *planner) standIn(g *page, lang model.Lang) string {
	if shown := p.layout.Site().Page(g.item.ID); shown != nil && g.in(lang) == nil {
		return markdown.Escape(shown.Summary(lang))
	}
	title := g.item.Get("title." + string(lang.Other()))
	return markdown.LinkTo(title, p.result.PagePath(p.result.Item(g.item.ID), lang.Other()))
}

// settlePage merges a page, and lists what is left to do in it.
func (p *planner) settlePage(g *page) error {
	if g.gone {
		return nil
	}
	p.evenOut(g)
	id := g.item.ID
	moved := model.MovedItem{Keys: append(g.keys(), g.addressKeys()...), Item: g.item}
	if err := p.settle(moved, g.first().File); err != nil {
		return err
	}
	for _, v := range g.versions {
		field := g.item.BodyPath(v.lang)
		for _, note := range v.notes {
			p.toDo(model.ToDo{
				Topic: note.Topic, File: v.File, Line: v.LineOf(note.Typed), Item: id, Path: field,
				Excerpt: note.Kept, Message: note.Message,
			})
		}
	}
	for _, v := range g.stubs {
		if v.lang != "" && !v.Made {
			message := model.Say("It has no text of its own, so only its address is kept. That leads to “%s”.", g.first().title)
			p.toDo(model.ToDo{Topic: model.TopicLanguage, File: v.File, Line: v.Line, Item: id, Message: message})
		}
	}
	if v := g.first(); !v.isPublic() {
		message := model.Say("“%s” is hidden. %v", v.title, v.Hidden)
		p.toDo(model.ToDo{
			Topic: model.TopicHidden, File: v.File, Line: v.Line, Item: id, Path: "hidden", Message: message,
		})
	}
	return nil
}
