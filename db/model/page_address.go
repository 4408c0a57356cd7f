package model

import (
	"slices"
	"strings"
)

// PagePath is the address of the page with a slug.
func PagePath(lang Lang, slug string) string { return "/" + string(lang) + "/" + slug + "/" }

// PagePath is the address that the item would have by itself. Snapshot.PagePath also knows the pages above it.
func (it Item) PagePath(lang Lang) string { return Snapshot(nil).PagePath(it, lang) }

// PagePath is the address of an item's page in a language, or "" if it has none.
func (s Snapshot) PagePath(it Item, lang Lang) string {
	switch {
	case it.ID == HomePage:
		return "/" + string(lang) + "/"
	case !it.Kind().HasPage() || !it.ExistsIn(lang):
		return ""
	}
	slugs := it.slug(lang)
	above, _ := s.above(it)
	for _, parent := range above {
		// A page in one language lends its slug to the other, in which its children may still exist.
		slug := parent.slug(lang)
		if !parent.ExistsIn(lang) {
			slug = parent.slug(lang.Other())
		}
		if slug != "" {
			slugs = slug + "/" + slugs
		}
	}
	return PagePath(lang, slugs)
}

// MaxDepth is how many levels of pages there may be.
const MaxDepth = 3

var parentField = Field{
	Key: "parent", Label: "Parent page",
	Help: "This page's address then starts with the parent's. If either changes, the old one redirects.",
	Type: Ref, To: KindPage,
}

// above lists the pages that an item stands under, nearest first. It stops at one that is gone, or that it has met.
func (s Snapshot) above(it Item) (parents []Item, loops bool) {
	if list := it.Kind().ListPage(); list != "" {
		return []Item{s.Item(list)}, false
	}
	met := []ItemID{it.ID}
	for {
		id := ItemID(it.Values[parentField.Key])
		if _, exists := s[id]; id.Kind() != KindPage || !exists && !id.Fixed() {
			return parents, false
		}
		if slices.Contains(met, id) {
			return parents, true
		}
		it = s.Item(id)
		parents = append(parents, it)
		met = append(met, id)
	}
}

// Parents lists the pages that staff have put a page under, nearest first.
func (s Snapshot) Parents(it Item) []Item {
	if it.Kind() != KindPage {
		return nil
	}
	parents, _ := s.above(it)
	return parents
}

// PossibleParents leaves out the page itself and those beneath it.
func (s Snapshot) PossibleParents(it Item) []Item {
	return slices.DeleteFunc(s.Items(KindPage), func(other Item) bool {
		return slices.ContainsFunc(append(s.Parents(other), other), func(each Item) bool { return each.ID == it.ID })
	})
}

// CheckParent says how to fix a page that stands under itself, or too deep.
func (s Snapshot) CheckParent(it Item) Problems {
	switch above, loops := s.above(it); {
	case loops:
		return Problems{it.Problem(parentField.Key, Say("The pages above this one lead back to one of them. Choose another parent, or none."))}
	case len(above) >= MaxDepth:
		return Problems{it.Problem(parentField.Key, Say("Pages can go %d levels deep, and this one would be deeper. Choose a parent higher up.", MaxDepth))}
	}
	return nil
}

func (s Snapshot) pagePaths(it Item) Text {
	paths := make(Text, 2)
	for _, lang := range Languages() {
		if path := s.PagePath(it, lang); path != "" {
			paths[lang] = path
		}
	}
	return paths
}

// SlugPath is the slot that holds the last part of the address of an item's page.
func (it Item) SlugPath(lang Lang) string {
	rule := it.Kind().declaration().page
	switch {
	case rule == nil:
		return ""
	case it.Kind().Field(rule.slug).Localised:
		return rule.slug + "." + string(lang)
	}
	return rule.slug
}

func (it Item) slug(lang Lang) string {
	if it.ID == HomePage {
		return ""
	}
	path := it.SlugPath(lang)
	if slug := it.Get(path); slug != "" || !strings.Contains(path, ".") {
		return slug
	}
	return Slugify(it.Get(Path(it.Kind().Collection().TitleKey, string(lang))))
}

// checkSlugs leaves a slug that is the same in every language to its field, which is required.
func (it Item) checkSlugs() Problems {
	var problems Problems
	for _, lang := range Languages() {
		path, title := it.SlugPath(lang), it.Get(Path(it.Kind().Collection().TitleKey, string(lang)))
		if strings.Contains(path, ".") && it.ID != HomePage && title != "" && it.slug(lang) == "" {
			fix := Say("Enter a slug: the title has no letters or digits to make one from.")
			problems = append(problems, it.Problem(path, fix))
		}
	}
	return problems
}
