package render

import (
	"encoding/json"
	"iter"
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
		r.files[home+site.SearchIndexName] = file{headerSet: setJSON, digests: func(contents [][]byte) []byte { return r.search(lang, contents) }}
	}
}

// search reads the mirrors, so it holds nothing that is not published.
func (r *Renderer) search(lang model.Lang, contents [][]byte) []byte {
	index := searchIndex{Words: map[string][]int{}}
	lastPage := map[string]int{}
	// A site repeats its words, and to fold one costs far more than to look it up.
	folded := map[string]string{}
	for i, ref := range r.pageRefs() {
		if ref.page.Generated() || ref.page.LangFor(lang) != ref.lang {
			continue
		}
		number, room := len(index.Pages), searchBudget/len(r.site.Pages)
		title, description := ref.page.Title[ref.lang], model.OneLine(ref.page.Description[ref.lang])
		index.Pages = append(index.Pages, [3]string{ref.path(), title, description})
		text := site.WithoutColophon(string(contents[i]))
		// A page that lists others would be found by all their words.
		if ref.page.List != nil || ref.page.Item == model.HomePage || ref.page.Item == model.ServicesPage {
			text = title + " " + description + " " + markdown.Plain(ref.page.Body[ref.lang])
		}
		for written := range searchWords(text) {
			word, seen := folded[written]
			if !seen {
				word = model.Fold(written)
				folded[written] = word
			}
			if last, known := lastPage[word]; !known || last != number {
				index.Words[word], lastPage[word] = append(index.Words[word], number-last), number
				room--
			}
			if room == 0 {
				break
			}
		}
	}
	body, _ := json.Marshal(index) // It is plain data.
	return append(body, '\n')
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
			for word := range strings.FieldsFuncSeq(withinWords.Replace(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
				if length := utf8.RuneCountInString(word); length > 1 && length <= longest && !yield(word) {
					return
				}
			}
		}
	}
}
