//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	codeBytes       = 3000
	researchTags    = 40
	researchAuthors = 8
	vocabularySize  = 20_000
)

// vocabulary is made up, and as large as a real site's, which the search index has to hold.
var vocabulary = sync.OnceValue(func() map[model.Lang][]string {
	random, words := rand.New(rand.NewPCG(2, 0)), map[model.Lang][]string{}
	syllables := model.Both(
		"an ter in co re de ex ly to ment ac ser tion for ov pro ul ing",
		"prze na ść wy ło do cz ja ów ka że mi po rą sz ty ni ję")
	for _, lang := range model.Languages() {
		parts := strings.Fields(syllables[lang])
		for range vocabularySize {
			var word string
			for range 2 + random.IntN(3) {
				word += parts[random.IntN(len(parts))]
			}
			words[lang] = append(words[lang], word)
		}
	}
	return words
})

// listings are lines of code in some languages. Each %[1]s is a name, and each %[2]d a number.
var listings = []struct{ language, lines string }{
	{"python", `def probe_%[1]s(session, limit=%[2]d):
    # Ask for another tenant's record.
    reply = session.get(f"/api/%[1]s/{limit}", timeout=5)
    if reply.status_code != 403 and "owner" in reply.json():
        return {"finding": "%[1]s", "size": len(reply.text)}
`},
	{"javascript", `async function load%[2]d(token) {
  // The server trusts this header.
  const reply = await fetch("/%[1]s", { headers: { "X-Tenant": token } });
  return reply.ok ? (await reply.json()).items.slice(0, %[2]d) : null;
}
`},
	{"bash", `for id in $(seq 1 %[2]d); do
  curl -s -H "Cookie: $SESSION" "https://app.example/%[1]s/$id" | jq -r '.owner' # Whose is it?
done
`},
	{"c", `static int parse_%[1]s(const char *input, size_t length) {
    char buffer[%[2]d]; /* The length is never checked. */
    memcpy(buffer, input, length);
    return buffer[0] == '\n' ? -1 : 0;
}
`},
}

// makeArticle is the same for the same number. It has 4 KB of prose and three blocks of code, in each language.
func makeArticle(number, of int) page {
	random := rand.New(rand.NewPCG(2, uint64(number)+1))
	p := newPage(fmt.Sprintf("post-%d", number))
	p.Date = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).AddDate(0, 0, number-of).Format(time.DateOnly)
	p.Authors, p.Services = []string{author(number % researchAuthors)}, []string{"web-pentest"}
	for _, tag := range random.Perm(researchTags)[:3] {
		p.Tags = append(p.Tags, fmt.Sprintf("topic-%d", tag))
	}
	blocks := codeBlocks(random, 3)
	for _, lang := range model.Languages() {
		words, rank := vocabulary()[lang], rand.NewZipf(random, 1.1, 2, vocabularySize-1)
		phrase := phrases(func() string { return words[rank.Uint64()] })
		var prose []string
		for length := 0; length < bodyBytes-400; length += len(prose[len(prose)-1]) {
			link := fmt.Sprintf("[%s](/%s/blog/post-%d/)", phrase(2), lang, random.IntN(of))
			prose = append(prose, fmt.Sprintf("## %s\n\n%s **%s** %s %s `%s`.\n\n%s.\n\n- %s\n- %s\n",
				phrase(3), phrase(20), phrase(2), phrase(10), link, phrase(1), phrase(35), phrase(6), phrase(6)))
		}
		for i, block := range blocks {
			prose[i] += "\n" + block
		}
		p.Slug[lang] = p.ID
		p.Title[lang] = fmt.Sprintf("%s %d", phrase(4), number)
		p.Description[lang] = phrase(16)
		p.Body[lang] = strings.Join(prose, "\n")
	}
	return p
}

func codeBlocks(random *rand.Rand, count int) []string {
	var blocks []string
	for _, i := range random.Perm(len(listings))[:count] {
		var code string
		for len(code) < codeBytes/count-100 {
			name := vocabulary()[model.English][random.IntN(vocabularySize)]
			code += fmt.Sprintf(listings[i].lines, name, random.IntN(1000))
		}
		blocks = append(blocks, "```"+listings[i].language+"\n"+code+"```\n")
	}
	return blocks
}

func author(number int) string { return fmt.Sprintf("author-%d", number) }

func researchPeople() []map[string]any {
	var people []map[string]any
	for number := range researchAuthors {
		people = append(people, map[string]any{
			"id":       author(number),
			"name":     fmt.Sprintf("Example Author %d", number),
			"jobTitle": model.Both("Tester", "Tester"),
		})
	}
	return people
}
