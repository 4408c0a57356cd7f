package highlight

import (
	"html"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2"
)

var spanPattern = regexp.MustCompile(`<span class="hl-(\w)\w+">([^<]*)</span>`)

// Each sample marks its tokens with their class's first letter: comment or constant, keyword, string,
// name, inserted, deleted.
var samples = map[string]string{
	"sh":         `k‹if› curl c‹-s› s‹"$A"› n‹$B› a#b c‹# note›`,
	"console":    "k‹$› id c‹-u› \\\n c‹-n›\nit's 'output'\nk‹root@box:~#› ls",
	"http":       "k‹POST›s‹ /a?b›c‹ HTTP/1.1›\nn‹Host›: a\n\n{n‹\"a\"›: s‹\"b\"›}\nc‹HTTP/2›c‹ 200›k‹ OK›\n",
	"json":       `{n‹"a"›: [s‹"b\""›, c‹-1.5›, c‹null›]}`,
	"yaml":       "- n‹a›: it's c‹# b›\nn‹c›: c‹1›\nn‹d›: k‹!!python/object› s‹'e'›",
	"toml":       "k‹[a]›\nn‹b› = s‹\"c\"› c‹# d›",
	"html":       `k‹<img› n‹src›=s‹x› n‹alt›=s‹"a"›k‹>›it's c‹<!-- b -->›`,
	"css":        `a { n‹color›: c‹#fff› k‹!important› }`,
	"diff":       "c‹--- a›\nn‹@@ -1 +1 @@›\nd‹-a›\ni‹+b›\n c-d",
	"asm":        "n‹start:›\n  k‹mov› n‹rax›, c‹0x3b› c‹; execve›",
	"dockerfile": "k‹FROM› debian k‹AS› base",
	"nginx":      "k‹proxy_pass› http://n‹$host›; c‹# a›",
	"c":          "n‹#include› s‹<a.h>›\nk‹uint8_t› n‹f›(s‹'\\''›); c‹/* a\nb */›",
	"csharp":     `k‹var› a = s‹@"C:\"›;`,
	"go":         "k‹func› n‹format›() { k‹return› s‹`a\nb`›, c‹nil› }",
	"graphql":    `k‹query› (n‹$id›: ID)`,
	"hcl":        `k‹resource› s‹"a"› { n‹b› = c‹1› }`,
	"java":       `n‹@Override› k‹public› String a2;`,
	"ts":         `k‹const› a = /^https:\/\//.n‹test›(s‹'//'›) c‹// b›`,
	"kotlin":     `k‹val› a = s‹"""b"""›`,
	"lua":        `k‹local› a c‹-- b›`,
	"php":        `n‹<?php› k‹echo› n‹$_GET›[s‹'a'›];`,
	"powershell": `k‹If› (n‹$a› -k‹eq› s‹"C:\"›) { n‹Get-Item› }`,
	"python":     `k‹def› n‹f›(): k‹return› s‹b'\x00'› c‹# a›`,
	"ruby":       `k‹def› a; n‹@b› = n‹:c› k‹end›`,
	"rust":       `k‹fn› a<'a>(b: &'a k‹str›) { n‹panic!›(s‹'c'›) }`,
	"solidity":   `k‹function› n‹pay›(k‹uint256› a) k‹external›`,
	"sql":        `k‹Select› a k‹FROM› b k‹where› c = s‹''› c‹-- d›`,
	"swift":      `k‹guard› k‹let› a`,
	"yara":       `k‹rule› A { k‹strings›: n‹$a› = s‹"b"› }`,
}

func TestEachLanguageGetsItsColours(t *testing.T) {
	marks := regexp.MustCompile(`\w‹|›`)
	for language, want := range samples {
		coloured, _ := HTML(language, marks.ReplaceAllString(want, ""))
		if got := html.UnescapeString(spanPattern.ReplaceAllString(coloured, "$1‹$2›")); got != want {
			t.Errorf("%s:\nwant %s\ngot  %s", language, want, got)
		}
	}
	if len(samples) != len(languages()) {
		t.Errorf("%d samples for %d languages", len(samples), len(languages()))
	}
}

func TestColoursChangeNoTextInAnyLanguage(t *testing.T) {
	for language := range samples {
		for _, sample := range samples {
			code := sample + "\n\n\t<b>&amp; żółć \"open /* '''\n"
			coloured, _ := HTML(language, code)
			if got := spanPattern.ReplaceAllString(coloured, "$2"); got != escaper.Replace(code) {
				t.Errorf("%s turned %q into %q", language, code, got)
			}
		}
	}
}

func TestNoRuleDependsOnTheClock(t *testing.T) {
	checked := 0
	check := chroma.MutatorFunc(func(state *chroma.LexerState) error {
		for _, rule := range state.Rules["root"] {
			if rule.Regexp.MatchTimeout == math.MaxInt64 {
				checked++
			}
		}
		return nil
	})
	lexer := chroma.MustNewLexer(nil, func() chroma.Rules {
		return complete(only(chroma.Rule{Pattern: "a", Mutator: check}))
	})
	if _, err := chroma.Tokenise(lexer, nil, "a"); err != nil || checked != 2 {
		t.Errorf("%d of 2 rules have no timeout (%v)", checked, err)
	}
}

func TestTheManualListsEveryLanguage(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/writing.md")
	if err != nil {
		t.Fatal(err)
	}
	for name := range lexers() {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("%s is missing", name)
		}
	}
}
