package render

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"iter"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

// searchIndex is what views/site/search.js reads.
type searchIndex struct {
	// Pages holds each one's path, title and description.
	Pages [][3]string `json:"pages"`
	// Words holds the numbers of the pages that have each, every one as the step from the one before.
	Words map[string][]int `json:"words"`
}

// searchBudget is how many different words all the pages of an index may have, counted page by page.
// It bounds both what a visitor loads and what a publish spends.
const searchBudget = 300_000

func (r *Renderer) addSearch() {
	if !r.site.Navigation.Search {
		return
	}
	for lang, home := range r.site.Page(model.HomePage).Path {
		r.files[home+site.SearchIndexName] = file{headerSet: setJSON, fromPages: func(o *Output) [][]byte {
			return [][]byte{r.search(lang, o)}
		}}
	}
}

// wordsPerPage is each page's share of the budget.
func (r *Renderer) wordsPerPage() int { return searchBudget / len(r.site.Pages) }

// wordsKept is wordsPerPage rounded up to a power of two, so that one page more does not outdate the memory.
func (r *Renderer) wordsKept() int {
	if !r.site.Navigation.Search {
		return 0
	}
	return 1 << bits.Len(uint(r.wordsPerPage()))
}

// wordsOf lists a page's first different words, folded. It reads the mirror, so finds nothing that is not published.
func (r *Renderer) wordsOf(ref pageRef, content []byte) []byte {
	room := r.wordsKept()
	if room == 0 || ref.page.Generated() {
		return nil
	}
	text := site.WithoutColophon(string(content))
	page, lang := ref.page, ref.lang
	// A page that lists others would be found by all their words.
	if page.List != nil || page.Item == model.HomePage || page.Item == model.ServicesPage {
		text = page.Title[lang] + " " + model.OneLine(page.Description[lang]) + " " + markdown.Plain(page.Body[lang])
	}
	var words []byte
	// To fold a word costs far more than to look it up.
	met, listed := map[string]bool{}, map[string]bool{}
	for written := range searchWords(text) {
		if met[written] {
			continue
		}
		met[written] = true
		if word := model.Fold(written); !listed[word] {
			listed[word] = true
			words = append(append(words, word...), ' ')
		}
		if len(listed) == room {
			break
		}
	}
	return words
}

// search seldom changes with an edit on a large site, where it holds only the start of each page.
func (r *Renderer) search(lang model.Lang, o *Output) []byte {
	var pages [][3]string
	var words [][]byte
	h := r.newHasher()
	for _, ref := range r.pageRefs() {
		if ref.page.Generated() || ref.page.LangFor(lang) != ref.lang {
			continue
		}
		page := [3]string{ref.path(), ref.page.Title[ref.lang], model.OneLine(ref.page.Description[ref.lang])}
		own := firstWords(o.form(ref).words, r.wordsPerPage())
		pages = append(pages, page)
		words = append(words, own)
		h.text(page[:]...)
		h.digest(sha256.Sum256(own))
	}
	return o.part("search/"+string(lang), h.sum(), func() []byte {
		body, _ := json.Marshal(searchIndex{Pages: pages, Words: invert(words)}) // It is plain data.
		return append(body, '\n')
	})
}

func firstWords(words []byte, count int) []byte {
	for i, c := range words {
		if c == ' ' {
			count--
		}
		if count == 0 {
			return words[:i+1]
		}
	}
	return words
}

// invert turns each page's words into each word's pages.
func invert(words [][]byte) map[string][]int {
	type entry struct {
		steps []int
		last  int
	}
	entries := map[string]*entry{}
	for number, own := range words {
		for word := range bytes.SplitAfterSeq(own, []byte(" ")) {
			found := entries[string(word)]
			if found == nil {
				found = &entry{}
				entries[string(word)] = found
			}
			found.steps = append(found.steps, number-found.last)
			found.last = number
		}
	}
	delete(entries, "") // It follows each page's last space.
	inverted := make(map[string][]int, len(entries))
	for word, found := range entries {
		inverted[strings.TrimSuffix(word, " ")] = found.steps
	}
	return inverted
}

// withinWords drops what a reader does not see inside a word: marks of emphasis and soft hyphens.
var withinWords = strings.NewReplacer("*", "", "\u00ad", "")

// searchWords leaves out the addresses of links, single letters, and what is too long to be typed.
func searchWords(mirror string) iter.Seq[string] {
	const longest = 40
	return func(yield func(string) bool) {
		for rest := mirror; rest != ""; {
			var text string
			text, rest, _ = strings.Cut(rest, "](http")
			rest = strings.TrimLeftFunc(rest, func(r rune) bool { return r != ')' && !unicode.IsSpace(r) })
			betweenWords := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
			for word := range strings.FieldsFuncSeq(withinWords.Replace(text), betweenWords) {
				if length := utf8.RuneCountInString(word); length > 1 && length <= longest && !yield(word) {
					return
				}
			}
		}
	}
}
