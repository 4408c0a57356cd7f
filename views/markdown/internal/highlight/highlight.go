// Package highlight colours code with CSS classes.
//
// It runs its own rules on chroma's engine. chroma's rules come only with its lexers package, which
// reads every language's file whenever a program starts.
package highlight

import (
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"

	"github.com/imprint-cms/imprint/db/memo"
)

// No rule looks past its line without consuming what it has read, so these bound the work.
const (
	maxBlockBytes = 32 << 10
	maxLineBytes  = 1000
)

var classes = map[chroma.TokenType]string{
	comment: "hl-comment", keyword: "hl-keyword", quoted: "hl-string", constant: "hl-constant", name: "hl-name",
	inserted: "hl-inserted", deleted: "hl-deleted",
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\x00", "\ufffd")

// HTML returns escaped code with spans in it. It reports false if the language, given in lower case,
// is unknown, or if the code or one of its lines is too long.
func HTML(language, code string) (string, bool) {
	lexer, known := lexers()[language]
	if !known || tooLong(code) {
		return "", false
	}
	result := recent.Get(crc32.ChecksumIEEE([]byte(code))%recentBlocks, block{language, code}, func() coloured {
		html, ok := colour(lexer, code)
		return coloured{html, ok}
	})
	return result.html, result.ok
}

type (
	block    struct{ language, code string }
	coloured struct {
		html string
		ok   bool
	}
)

// recent spares a page's second language the work, since code is seldom translated.
var recent memo.Each[uint32, block, coloured]

const recentBlocks = 128

func colour(lexer chroma.Lexer, code string) (string, bool) {
	tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, code)
	if err != nil {
		return "", false
	}
	var out strings.Builder
	for _, token := range tokens {
		text := escaper.Replace(token.Value)
		if class := classes[token.Type]; class != "" && text != "" {
			text = `<span class="` + class + `">` + text + "</span>"
		}
		out.WriteString(text)
	}
	return out.String(), true
}

// Languages lists the names that give code its colours.
func Languages() []string { return slices.Sorted(maps.Keys(lexers())) }

func tooLong(code string) bool {
	for line := range strings.SplitSeq(code, "\n") {
		if len(line) > maxLineBytes {
			return true
		}
	}
	return len(code) > maxBlockBytes
}

// lexers compiles nothing: chroma asks for a language's rules when it is first used.
var lexers = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for names, rules := range languages() {
		lexer := chroma.MustNewLexer(nil, func() chroma.Rules { return complete(rules()) })
		for name := range strings.FieldsSeq(names) {
			byName[name] = lexer
		}
	}
	return byName
})

// complete lets each state pass over what it has no rule for, a whole word at a time, up to where a rule matches.
// Looking ahead for that in one pattern is far quicker than to have chroma try each rule at each word.
func complete(rules chroma.Rules) chroma.Rules {
	const word = `(?>\w+|[ \t]+|[\s\S])`
	for state, own := range rules {
		var patterns []string
		for _, each := range own {
			patterns = append(patterns, "(?:"+each.Pattern+")")
		}
		rules[state] = append(own, rule(word+"(?>(?:(?!"+strings.Join(patterns, "|")+")"+word+")*)", plain))
	}
	rules["setup"] = []chroma.Rule{{Mutator: noTimeout{}}}
	return rules
}

// noTimeout lifts the 250 ms after which chroma silently skips a rule. On a busy machine that would
// give the same code other colours, and so make a release of nothing.
type noTimeout struct{}

func (noTimeout) Mutate(*chroma.LexerState) error { return nil }

func (noTimeout) MutateLexer(rules chroma.CompiledRules, state string, _ int) error {
	delete(rules, state)
	for _, compiled := range rules {
		for _, rule := range compiled {
			rule.Regexp.MatchTimeout = math.MaxInt64
		}
	}
	return nil
}
