//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

const bodyBytes = 4000

// page is an entry of the content file's "pages", or of its "posts" if it has a date.
type page struct {
	ID          string     `json:"id"`
	Slug        model.Text `json:"slug"`
	Title       model.Text `json:"title"`
	Description model.Text `json:"description"`
	Body        model.Text `json:"body"`
	Date        string     `json:"date,omitempty"`
	Authors     []string   `json:"authors,omitempty"`
	Services    []string   `json:"services,omitempty"`
	Tags        []string   `json:"tags,omitempty"`
}

func newPage(id string) page {
	return page{ID: id, Slug: model.Text{}, Title: model.Text{}, Description: model.Text{}, Body: model.Text{}}
}

func (p page) isPost() bool { return p.Date != "" }

// site is a sort of site, of any size.
type site struct {
	name string
	page func(number, of int) page
}

var (
	plainSite    = site{"plain", makePage}
	researchSite = site{"research", makeArticle}
)

func (s site) pages(count int) []page {
	pages := make([]page, count)
	for i := range pages {
		pages[i] = s.page(i, count)
	}
	return pages
}

// edited is the newest page, which the feeds hold too, with one more sentence in English.
func (s site) edited(of, edit int) page {
	p := s.page(of-1, of)
	p.Body[model.English] += fmt.Sprintf("\nEdit %s.\n", strings.Repeat("x", edit+1))
	return p
}

// phrases makes those of any length from a source of words.
func phrases(word func() string) func(length int) string {
	return func(length int) string {
		picked := make([]string, length)
		for i := range picked {
			picked[i] = word()
		}
		return strings.Join(picked, " ")
	}
}

// makePage is the same for the same number. Its body has headings, emphasis, lists, links and a table.
func makePage(number, of int) page {
	random := rand.New(rand.NewPCG(1, uint64(number)))
	p := newPage(fmt.Sprintf("page-%d", number))
	vocabulary := model.Both(
		"test report scope finding risk access token session review design threat model retest client server "+
			"mobile cloud network manual evidence fix plan team the a of with for and",
		"test raport zakres błąd ryzyko dostęp token sesja przegląd projekt zagrożenie model retest klient serwer "+
			"telefon chmura sieć ręczny dowód poprawka plan zespół się że oraz dla łącze")
	for _, lang := range model.Languages() {
		words := strings.Fields(vocabulary[lang])
		phrase := phrases(func() string { return words[random.IntN(len(words))] })
		body := fmt.Sprintf("| %s | %s |\n|---|---|\n| %s | %s |\n", phrase(1), phrase(1), phrase(3), phrase(3))
		for len(body) < bodyBytes-400 {
			body += fmt.Sprintf("\n## %s\n\n%s **%s** %s [%s](/%s/page-%d/) %s.\n\n%s.\n\n- %s\n- %s\n- %s\n",
				phrase(3), phrase(25), phrase(2), phrase(15), phrase(2), lang, (number+1)%of,
				phrase(10), phrase(45), phrase(6), phrase(6), phrase(6))
		}
		p.Slug[lang] = p.ID
		p.Title[lang] = fmt.Sprintf("%s %d", phrase(3), number)
		p.Description[lang] = phrase(16)
		p.Body[lang] = body
	}
	return p
}

func (b *bench) importContent(data string, content []byte) error {
	if err := writeFiles(b.dir, map[string]string{"import.json": string(content)}); err != nil {
		return err
	}
	_, err := b.output(nil, b.imprint, "import", filepath.Join(b.dir, "import.json"), "--data", data)
	return err
}

func (b *bench) importPages(data string, pages ...page) error {
	file := map[string]any{"format": 1, "pages": pages}
	if pages[0].isPost() {
		file = map[string]any{"format": 1, "posts": pages, "people": researchPeople()}
	}
	content, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return b.importContent(data, content)
}

// newSite makes a data folder with the demo's content and some pages more.
func (b *bench) newSite(name string, pages []page) (string, error) {
	data := filepath.Join(b.dir, name)
	if err := b.importContent(data, transfer.Demo()); err != nil || len(pages) == 0 {
		return data, err
	}
	return data, b.importPages(data, pages...)
}
