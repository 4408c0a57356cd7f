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

// page is an entry of the content file's "pages".
type page struct {
	ID          string     `json:"id"`
	Slug        model.Text `json:"slug"`
	Title       model.Text `json:"title"`
	Description model.Text `json:"description"`
	Body        model.Text `json:"body"`
}

// makePage is the same for the same number. Its body has headings, emphasis, lists, links and a table.
func makePage(number, of int) page {
	random := rand.New(rand.NewPCG(1, uint64(number)))
	p := page{ID: fmt.Sprintf("page-%d", number), Slug: model.Text{}, Title: model.Text{}, Description: model.Text{}, Body: model.Text{}}
	vocabulary := model.Both(
		"test report scope finding risk access token session review design threat model retest client server mobile cloud network manual evidence fix plan team the a of with for and",
		"test raport zakres błąd ryzyko dostęp token sesja przegląd projekt zagrożenie model retest klient serwer telefon chmura sieć ręczny dowód poprawka plan zespół się że oraz dla łącze")
	for _, lang := range model.Languages() {
		words := strings.Fields(vocabulary[lang])
		phrase := func(length int) string {
			picked := make([]string, length)
			for i := range picked {
				picked[i] = words[random.IntN(len(words))]
			}
			return strings.Join(picked, " ")
		}
		body := fmt.Sprintf("| %s | %s |\n|---|---|\n| %s | %s |\n", phrase(1), phrase(1), phrase(3), phrase(3))
		for len(body) < bodyBytes-400 {
			body += fmt.Sprintf("\n## %s\n\n%s **%s** %s [%s](/%s/page-%d/) %s.\n\n%s.\n\n- %s\n- %s\n- %s\n",
				phrase(3), phrase(25), phrase(2), phrase(15), phrase(2), lang, (number+1)%of, phrase(10), phrase(45), phrase(6), phrase(6), phrase(6))
		}
		p.Slug[lang], p.Title[lang], p.Description[lang], p.Body[lang] = p.ID, fmt.Sprintf("%s %d", phrase(3), number), phrase(16), body
	}
	return p
}

// edited is a page in the middle of the site, with one more sentence in English.
func edited(of, edit int) page {
	p := makePage(of/2, of)
	p.Body[model.English] += fmt.Sprintf("\nEdit %s.\n", strings.Repeat("x", edit+1))
	return p
}

func makePages(count int) []page {
	pages := make([]page, count)
	for i := range pages {
		pages[i] = makePage(i, count)
	}
	return pages
}

func (b *bench) importContent(data string, content []byte) error {
	if err := writeFiles(b.dir, map[string]string{"import.json": string(content)}); err != nil {
		return err
	}
	_, err := b.output(nil, b.imprint, "import", filepath.Join(b.dir, "import.json"), "--data", data)
	return err
}

func (b *bench) importPages(data string, pages ...page) error {
	content, err := json.Marshal(map[string]any{"format": 1, "pages": pages})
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
