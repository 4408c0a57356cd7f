package move

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// person is an author of the old site's articles.
type person struct {
	name string
	// first is an entry that names them. isPublic is set if any public one does.
	first    *version
	isPublic bool
	articles int
	// id is empty if they have no item here.
	id model.ItemID
}

var mailPattern = regexp.MustCompile(`[<(]?[^\s<(]+@[^\s>)]+[>)]?`)

// authorName takes an e-mail address out, which must not be published.
func authorName(typed string) string {
	return source.Excerpt(strings.Trim(body.Words(mailPattern.ReplaceAllString(typed, "")), " ,;()"))
}

func (p *planner) author(typed string) *person { return p.people[model.Fold(authorName(typed))] }

// authorsOf falls back on the site's own, unless that is only its name again.
func (p *planner) authorsOf(v *version) []string {
	if len(v.Authors) == 0 && !strings.EqualFold(p.site.Author, p.site.Title) {
		return []string{p.site.Author}
	}
	return v.Authors
}

func (p *planner) findPeople() {
	for _, v := range p.versions {
		for _, typed := range p.authorsOf(v) {
			name := authorName(typed)
			if name == "" || v.lang == "" || !v.page.kind.Dated() {
				continue
			}
			if p.author(typed) == nil {
				p.people[model.Fold(name)] = &person{name: name, first: v}
			}
			author := p.author(typed)
			author.isPublic = author.isPublic || v.isPublic()
			author.articles++
		}
	}
}

// addPeople takes a person of the same name who is here already. Past the limit, those who wrote least go without.
func (p *planner) addPeople(taken holders) error {
	here := map[string]model.ItemID{}
	for _, it := range p.Drafts.Items(model.KindPerson) {
		here[model.Fold(it.Get("name"))] = it.ID
	}
	room := model.MaxPeople - len(p.Drafts.Items(model.KindPerson))
	names := slices.Sorted(maps.Keys(p.people))
	slices.SortStableFunc(names, func(a, b string) int { return p.people[b].articles - p.people[a].articles })
	for _, name := range names {
		author, key := p.people[name], "author "+name
		var it model.Item
		switch was := p.memory.claim([]string{key}, nil); {
		case was != nil && p.deletedHere(was.Item.ID) || was == nil && here[name] != "":
			author.id = here[name]
			continue
		case was != nil:
			it = was.Item.Clone()
		case room <= 0:
			author.first.note(source.Note{
				Topic: model.TopicDetail, Typed: author.name,
				Message: model.Say("%s is not named as an author: a site has at most %d people.",
					author.name, model.MaxPeople),
			})
			continue
		default:
			room--
			it = model.NewItem(model.NewItemID(model.KindPerson))
			it.Values["name"] = author.name
			it.Values["jobTitle.en"] = "Author"
			it.Values["jobTitle.pl"] = "Autor"
			it.Values["id"] = p.freeHandle(model.KindPerson, slugOf(author.name, model.KindPerson), "")
		}
		author.id = it.ID
		it.SetHidden(!author.isPublic)
		if err := p.settle(model.MovedItem{Keys: []string{key}, Item: it}, author.first.File); err != nil {
			return err
		}
		result := p.result[it.ID].Item
		for _, lang := range model.Languages() {
			taken[p.result.PagePath(result, lang)] = it.ID
		}
		if result.Get("jobTitle.en") == "Author" && !result.Hidden() {
			message := model.Say("%s now has a page, as an author. Give them a job title, or hide them.", author.name)
			p.toDo(model.ToDo{
				Topic: model.TopicDetail, File: author.first.File, Line: author.first.LineOf(author.name),
				Item: it.ID, Path: "jobTitle.en", Message: message,
			})
		}
	}
	return nil
}
