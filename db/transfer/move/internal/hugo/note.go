package hugo

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// notePattern matches what note-taking programs add to Markdown: %%a comment%%, [[a link|its text]] and ![[a picture]].
var notePattern = regexp.MustCompile(`(?s:%%.*?%%)|(!?)\[\[(\pL[^\[\]|\n]*|\d[^\[\]|,\n]*\pL)(?:\|([^\[\]\n]*))?\]\]`)

func withoutNoteSyntax(text string, note source.Noter) string {
	var out strings.Builder
	code, done := body.CodeIn(text), 0
	for _, at := range notePattern.FindAllStringIndex(text, -1) {
		if code.Has(at[0]) || code.Has(at[1]-1) {
			continue
		}
		out.WriteString(text[done:at[0]])
		done = at[1]
		part := notePattern.FindStringSubmatch(text[at[0]:at[1]])
		if part[2] == "" {
			note(source.Note{
				Topic: model.TopicText, Typed: part[0], Private: part[0],
				Message: model.Say("A comment between %s marks was left out.", "%%"),
			})
			continue
		}
		words := cmp.Or(part[3], part[2])
		if part[1] != "" {
			words = strings.Trim(part[3], "0123456789x") // That is its size.
		}
		out.WriteString(part[1] + "[" + words + "](" + model.EscapeURL(source.ByName+part[2]) + ")")
	}
	return out.String() + text[done:]
}
