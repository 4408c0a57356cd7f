package markdown_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// pageWithBlocks fills each block with its own name, arguments and place.
func pageWithBlocks() markdown.Page {
	page := aboutPage()
	page.Fill = func(d model.Directive, place markdown.Place) markdown.Filled {
		if d.Block.Wraps {
			return markdown.Filled{}
		}
		said := fmt.Sprintf("%s %v at %d", d.Block.Name, d.Arguments, place.Level)
		return markdown.Filled{HTML: "<p>" + said + "</p>\n", Mirror: "- " + said}
	}
	return page
}

func TestBlocksOnThePageAndInTheMirror(t *testing.T) {
	for name, test := range map[string]struct{ body, html, mirror string }{
		"filled":                {"a\n::people\nb", "<p>a</p>\n<p>people map[] at 0</p>\n<p>b</p>", "a\n\n- people map[] at 0\n\nb"},
		"under a heading":       {"## Us\n::people\n::clients", "people map[] at 2</p>\n<p>clients map[] at 0", "## Us\n\n- people map[] at 2\n\n---\n\n- clients map[] at 0"},
		"under a lead":          {"## Us\na\n::people", "people map[] at 2", "## Us\na\n\n- people map[] at 2"},
		"after a text":          {"## Us\na\n\nb\n::people", "people map[] at 0", "## Us\na\n\nb\n\n- people map[] at 0"},
		"from a word processor": {"::Articles {Kind = „post”, count=2}", "articles map[count:2 kind:post]", "- articles map[count:2 kind:post] at 0"},
		"cards":                 {":::cards\n## A\nb\n:::", `<div class="cards">` + "\n<div>\n" + `<h2 id="a">A</h2>`, "## A\nb"},
		"no level skipped":      {"## A\n:::steps\n#### B\n:::", `<h3 id="b">`, "## A\n\n#### B"},
		"a number":              {":::figures\n### 140\ntests\n:::", `<p class="number" id="140">140</p>`, "### 140\ntests"},
		"a title is text":       {":::details{title=\"<b> \\\"*\"}\na\n:::", "<summary>&lt;b&gt; &#34;*</summary>", `**\<b> "\***` + "\n\na"},
		"nested":                {":::details{title=A}\n:::faq\n### B?\nc\n:::\n:::\nd", "</div>\n</details>\n<p>d</p>", "**A**\n\n### B?\nc\n\nd"},
		"in code":               {"```\n::people\n:::\n```", "<code>::people\n:::", "```\n::people\n:::\n```"},
		"an address":            {"::1 and ::ffff:10.0.0.1\n::unknown\n:::", "<p>::1 and ::ffff:10.0.0.1\n::unknown\n:::</p>", "::1 and ::ffff:10.0.0.1\n::unknown\n:::"},
		"escaped":               {`\::people`, "<p>::people</p>", `\::people`},
	} {
		t.Run(name, func(t *testing.T) {
			document := renderOn(t, pageWithBlocks(), test.body)
			wantContains(t, document.HTML, test.html)
			if got := strings.TrimSpace(document.Mirror); got != test.mirror || len(document.Faults) > 0 {
				t.Errorf("the mirror is %q, with the faults %v", got, document.Faults)
			}
		})
	}
}

func TestAWrongBlockNamesItsLineAndItsFix(t *testing.T) {
	for body, fix := range map[string]string{
		"::cards\n### A\n:::":         "three colons",
		":::people":                   "two colons",
		":::faq\n### A?":              "End this block",
		"::people all":                "nothing after its name",
		"::clients{count=2}":          "takes no arguments",
		"::articles{limit=2}":         "Use: kind, tag, service, count",
		"::articles{count=2 count=3}": "count twice",
		"::articles{count=many}":      "count is wrong",
		"::articles{kind=news}":       "kind is wrong",
		"::file":                      `Give it name="…"`,
		"> ::people":                  "cannot stand in a list",
		":::cards\nText\n:::":         "with a heading",
		":::gallery\nText\n:::":       "at least one image",
		":::buttons\nText\n:::":       "a list of links",
	} {
		line, _, _ := strings.Cut(strings.TrimPrefix(body, "> "), "\n")
		wantContains(t, fmt.Sprint(renderOn(t, pageWithBlocks(), body).Faults), line+" – ", fix)
	}
}

func TestTooManyBlocksAreRefused(t *testing.T) {
	_, err := markdown.Render(strings.Repeat("::people\n", model.MaxBlocks+1), pageWithBlocks())
	wantContains(t, fmt.Sprint(err), "too many blocks")
}

func TestQuestionsArePlainText(t *testing.T) {
	document := render(t, ":::faq\nAsk us.\n### Is *it* `<safe>`?\nYes, [see](/en/).[^a]\n### Unanswered?\n:::\n\n[^a]: Note")
	if want := []markdown.Question{{Question: "Is it <safe>?", Answer: "Yes, see."}}; !reflect.DeepEqual(document.Questions, want) {
		t.Errorf("got %q", document.Questions)
	}
}

func TestOpeningButtonsGoToTheHeaderOfAPageOfSections(t *testing.T) {
	page := pageWithBlocks()
	page.Sections = true
	document := renderOn(t, page, ":::buttons\n- [Ask](/en/contact/)\n:::\n## A\nb")
	wantContains(t, document.Actions, `href="/en/contact/"`)
	if !strings.HasPrefix(document.HTML, "<section") || !strings.Contains(document.Mirror, "[Ask]") {
		t.Errorf("got %q and %q", document.HTML, document.Mirror)
	}
}

func TestTheModelFindsTheBlocksThatTheParserDoes(t *testing.T) {
	parts := []string{
		"::people", "  ::people", "Text", "```", "~~~", "````", "  ```", "    ::people", "- ```\n  a\n  ```", "- ```", "- a\n\n  ```",
		"1. ```\n   ::people\n   ```", "> ```", "``` `a`", "\t```", "# A",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var body strings.Builder
		for range 6 {
			body.WriteString(parts[random.IntN(len(parts))] + "\n" + strings.Repeat("\n", random.IntN(2)))
		}
		filled := strings.Count(renderOn(t, pageWithBlocks(), body.String()).HTML, "people map[]")
		if found := len(model.DirectivesIn(body.String())); found != filled {
			t.Fatalf("the model finds %d and the parser %d in %q", found, filled, body.String())
		}
	}
}

func TestAWideBlockAfterAnotherBlockStartsASection(t *testing.T) {
	page := pageWithBlocks()
	page.Sections = true
	document := renderOn(t, page, "## A\n:::faq\n### B?\nc\n:::\n:::cards\n### D\n:::")
	wantContains(t, document.HTML, "</section>\n"+`<div class="section prose">`)
}
