package api

import "github.com/imprint-cms/imprint/db/model"

type articleList struct {
	Count    int       `json:"count" en:"Number of articles" pl:"Liczba artykułów"`
	Articles []article `json:"articles" en:"Every article, newest first" pl:"Wszystkie artykuły, od najnowszego"`
}

type article struct {
	ID           string     `json:"id" en:"Identifier, unique within its kind" pl:"Identyfikator, unikalny w ramach rodzaju"`
	Kind         string     `json:"kind" enum:"article" en:"Kind of article" pl:"Rodzaj artykułu"`
	Date         string     `json:"date" format:"date" en:"Date of publication" pl:"Data publikacji"`
	Title        alternates `json:"title" en:"Title, in each language that it exists in" pl:"Tytuł w każdym języku, w którym artykuł istnieje"`
	Description  alternates `json:"description" en:"What it is about" pl:"O czym jest"`
	URLs         alternates `json:"urls" format:"uri" en:"Canonical page" pl:"Oficjalna strona"`
	MarkdownURLs alternates `json:"markdownUrls" format:"uri" en:"Its Markdown mirror" pl:"Jej wersja Markdown"`
	Authors      []string   `json:"authors" en:"Ids of the people who wrote it" pl:"Identyfikatory autorów"`
	Tags         []string   `json:"tags" en:"Tags" pl:"Tagi"`
	Services     []string   `json:"services" en:"Ids of the related services" pl:"Identyfikatory powiązanych usług"`
}

// inItsLanguages takes a value for each language that a page exists in.
func inItsLanguages(page *model.Page, value func(model.Lang) string) alternates {
	values := alternates{}
	for lang := range page.Path {
		values[lang] = value(lang)
	}
	return values
}

func (v Version) urls(page *model.Page, suffix string) alternates {
	return inItsLanguages(page, func(lang model.Lang) string { return v.BaseURL + page.Path[lang] + suffix })
}

// handles leaves out the items that are not on the site.
func (v Version) handles(ids []model.ItemID) []string {
	handles := []string{}
	for _, page := range v.Site.PagesOf(ids) {
		handles = append(handles, v.Site.Snapshot.Item(page.Item).Handle())
	}
	return handles
}

func (v Version) article(page *model.Page) article {
	a := page.Article
	return article{
		ID: a.ID, Kind: string(page.Item.Kind()), Date: a.Date,
		Title: alternates(page.Title), Description: inItsLanguages(page, page.Summary),
		URLs: v.urls(page, ""), MarkdownURLs: v.urls(page, MirrorName),
		Authors: v.handles(a.Authors), Tags: orEmpty(a.Tags), Services: v.handles(a.Services),
	}
}

func (v Version) articles() articleList {
	return articleList{Count: len(v.Site.Articles), Articles: each(v.Site.Articles, v.article)}
}
