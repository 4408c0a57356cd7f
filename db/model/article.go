package model

import "slices"

// articleFields puts a kind's own fields between the text of an article and what all articles are filed under.
func articleFields(own ...Field) []Field {
	return slices.Concat([]Field{pageTitle, pageDescription, pageBody}, own, []Field{
		{
			Key: "date", Label: "Date", Type: Date, Required: true, Section: "Publication",
			Help: "The date of publication that readers see.",
		},
		embargoField,
		refList("authors", "Authors", "Add an author", KindPerson),
		{
			Key: "tags", Label: "Tags", Type: List, AddLabel: "Add a tag", Entry: []Field{{Type: Tag}},
			Help: "Each tag gets a page that lists its articles.",
		},
		refList("services", "Related services", "Add a service", KindService).
			helped("Their pages link to this article."),
		pageImage,
		pageSlug.starting("Address"),
		{Key: "id", Label: "Id", Help: "What the API, the feeds and the content file know it by. Leave it once it is published.", Type: Slug, Required: true},
		hiddenField,
	})
}

// articlePage is the rule for a kind of article, which stands under its list.
func articlePage(list listRule, read func(Item, *Page)) *pageRule {
	return &pageRule{
		description: "description", body: "body", slug: "slug", oneLanguage: true, list: &list,
		read: func(it Item, page *Page) {
			page.Article = readArticle(it)
			if read != nil {
				read(it, page)
			}
		},
	}
}

// Article is what posts, advisories and case studies have in common.
type Article struct {
	ID string
	// Date is YYYY-MM-DD, except in a draft with that problem.
	Date              string
	Authors, Services []ItemID
	Tags              []string
}

func readArticle(it Item) *Article {
	return &Article{
		ID: it.Handle(), Date: it.Get("date"), Authors: it.refs("authors"),
		Services: it.refs("services"), Tags: it.Tags(),
	}
}

// Dated reports whether the kind's items are articles, which are listed newest first.
func (k Kind) Dated() bool { return k.Field("date") != nil }

// Authors lists the people who wrote an article.
func (it Item) Authors() []ItemID { return it.refs("authors") }
