package markdown_test

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// asAgentsRead parses Markdown as other programs do, which take raw HTML for markup.
func asAgentsRead(t failer, source string) string {
	t.Helper()
	var out bytes.Buffer
	reader := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote))
	if err := reader.Convert([]byte(source), &out); err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return out.String()
}

func TestEscapeLeavesOrdinaryTextAlone(t *testing.T) {
	for text, want := range map[string]string{
		"A & B": "A & B", "snake_case, C# and 1.5 - 2": "snake_case, C# and 1.5 - 2",
		"Audyt [beta]": `Audyt \[beta\]`, "two\nlines": "two lines", "1. First": `1\. First`,
	} {
		if got := markdown.Escape(text); got != want {
			t.Errorf("%q: want %q, got %q", text, want, got)
		}
	}
}

func TestEscapedTextReadsBackAsItself(t *testing.T) {
	piece := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom(strings.Split(
		"a|ż|1|1.|1)| |\n|#|-|+|=|>|<|_|*|`|~|\\|[|]|(|)|!|:|&|amp;|&#65;|&#x41;|<b>|---|http://localhost", "|")), rapid.Just("|"))
	rapid.Check(t, func(t *rapid.T) {
		text := (&model.Field{}).Tidy(strings.Join(rapid.SliceOfN(piece, 1, 8).Draw(t, "text"), ""))
		if text == "" {
			return
		}
		var table markdown.Writer
		table.Table([][]string{{markdown.Escape(text)}})
		for source, frame := range map[string][2]string{
			markdown.Escape(text):          {"<p>", "</p>"},
			"## " + markdown.Escape(text):  {"<h2>", "</h2>"},
			"- " + markdown.Escape(text):   {"<li>", "</li>"},
			markdown.LinkTo(text, "/a(b)"): {`<a href="/a%28b%29">`, "</a>"},
			table.String():                 {"<th>", "</th>"},
		} {
			_, inner, _ := strings.Cut(asAgentsRead(t, source), frame[0])
			inner, _, _ = strings.Cut(inner, frame[1])
			if strings.Contains(inner, "<") || html.UnescapeString(inner) != model.OneLine(text) {
				t.Fatalf("%q, written as %q, reads as %q", text, source, inner)
			}
		}
	})
}
