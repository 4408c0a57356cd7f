package highlight

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
)

const (
	plain    = chroma.Text
	comment  = chroma.Comment
	keyword  = chroma.Keyword
	quoted   = chroma.String
	constant = chroma.Number
	name     = chroma.Name
	inserted = chroma.GenericInserted
	deleted  = chroma.GenericDeleted
)

// What is never closed ends with its line, or with the code, so that it is read only once.
const (
	slashComment = `//.*|/\*[\s\S]*?(?:\*/|\z)`
	hashComment  = `(?<!\S)#.*`
	doubleQuoted = `"(?>(?:\\.|[^"\\\n]+)*)"?`
	singleQuoted = `'(?>(?:\\.|[^'\\\n]+)*)'?`
	anyQuoted    = doubleQuoted + "|" + singleQuoted
	tripleQuoted = `"""[\s\S]*?(?:"""|\z)`
	backQuoted   = "`[^`]*`?"
	// character leaves Rust's lifetimes alone.
	character = `'(?:\\[^'\n]{1,9}|\\'|[^'\\\n])'`
	number    = `\d\w*(?:\.\d\w*)*`
	call      = `(?>[A-Za-z_]\w*)(?=\()`
	directive = `^[ \t]*#[ \t]*[a-z]+`
	decorator = `@[A-Za-z_][\w.]*`
	variable  = `\$(?:\{[^}\n]*\}?|\w+|[?@#*!$])`
)

func rule(pattern string, kind chroma.Emitter) chroma.Rule {
	return chroma.Rule{Pattern: pattern, Type: kind}
}

func anyOf(words string) string { return `(?:` + strings.Join(strings.Fields(words), "|") + `)\b` }

func only(rules ...chroma.Rule) chroma.Rules { return chroma.Rules{"root": rules} }

// program describes a language of comments, strings and keywords. All but the words are patterns.
type program struct {
	comments, strings, names string
	keywords                 string
	ignoreCase               bool
}

func (p program) rules() chroma.Rules {
	flags := ""
	if p.ignoreCase {
		flags = "(?i)"
	}
	rules := []chroma.Rule{rule(p.comments, comment), rule(p.strings, quoted)}
	if p.names != "" {
		rules = append(rules, rule(p.names, name))
	}
	return only(append(rules,
		rule(flags+anyOf("true false null nil True False None NULL nullptr undefined"), constant),
		rule(flags+`(?<!\.)`+anyOf(p.keywords), keyword),
		rule(number, constant),
		rule(call, name),
	)...)
}
