package model

import "strings"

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
	return PagePath(lang, it.slug(lang))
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
			problems = append(problems, it.Problem(path, Say("Enter a slug: the title has no letters or digits to make one from.")))
		}
	}
	return problems
}
