package api

import (
	"errors"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/imprint-cms/imprint/db/model"
)

type pageIndex struct {
	Count int         `json:"count" en:"Number of pages, counting each language" pl:"Liczba stron, z każdym językiem osobno"`
	Pages []pageEntry `json:"pages" en:"Every published page" pl:"Wszystkie opublikowane strony"`
}

type pageEntry struct {
	URL          string     `json:"url" format:"uri" en:"Canonical address" pl:"Oficjalny adres"`
	Language     string     `json:"language" enum:"language" en:"Language of the page" pl:"Język strony"`
	Title        string     `json:"title" en:"Title" pl:"Tytuł"`
	Description  string     `json:"description" en:"What the page is about" pl:"O czym jest strona"`
	MarkdownURL  string     `json:"markdownUrl" format:"uri" en:"Its Markdown mirror" pl:"Jej wersja Markdown"`
	LastModified string     `json:"lastModified" format:"date-time" en:"When its own content last changed" pl:"Kiedy ostatnio zmieniła się jej treść"`
	Alternates   alternates `json:"alternates" format:"uri" en:"The page in each language that it exists in" pl:"Ta strona w każdym języku, w którym istnieje"`
}

// alternates, unlike a localised value, may lack a language.
type alternates map[model.Lang]string

// MarshalJSONTo writes what the map would give, without reflection: the page index has thousands.
func (a alternates) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginObject)
	for _, lang := range model.Languages() {
		if value, found := a[lang]; found {
			err = errors.Join(err, out.WriteToken(jsontext.String(string(lang))))
			err = errors.Join(err, out.WriteToken(jsontext.String(value)))
		}
	}
	return errors.Join(err, out.WriteToken(jsontext.EndObject))
}

func (v Version) pages() pageIndex {
	index := pageIndex{Pages: make([]pageEntry, 0, 2*len(v.Site.Pages))}
	for _, page := range v.Site.Pages {
		urls := v.urls(page, "")
		for _, lang := range page.Langs() {
			index.Pages = append(index.Pages, v.pageEntry(page, lang, urls))
		}
	}
	index.Count = len(index.Pages)
	return index
}

func (v Version) pageEntry(page *model.Page, lang model.Lang, urls alternates) pageEntry {
	return pageEntry{
		URL: urls[lang], MarkdownURL: urls[lang] + MirrorName, Alternates: urls,
		Language: string(lang), Title: page.Title[lang], Description: page.Summary(lang),
		LastModified: v.Ledger.LastModified(page, lang).Format(time.RFC3339),
	}
}

// PageEntry is one page's part of the page index, for preview.
func (v Version) PageEntry(page *model.Page, lang model.Lang) []byte {
	return Encode(v.pageEntry(page, lang, v.urls(page, "")))
}

// Entry is what the API says of a page apart from the page index, and in which document, for preview.
// For a page that is only in that index, it is PageEntry.
func (v Version) Entry(page *model.Page, lang model.Lang) (file string, body []byte) {
	switch {
	case page.Finding != nil:
		return AdvisoriesFile, Encode(v.advisory(page))
	case page.Article != nil:
		return ArticlesFile, Encode(v.article(page))
	case page.Person != nil:
		return PeopleFile, Encode(v.person(page))
	}
	return PagesFile, v.PageEntry(page, lang)
}
