package markdown_test

import (
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

func table(columns, rows int) string {
	return strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + strings.Repeat("b\n", rows-1)
}

func TestEachLimitJustInsideAndJustPast(t *testing.T) {
	repeat := strings.Repeat
	// Each use of the reference makes 8 KB of the page.
	const perUse = 8 << 10
	reference := "\n[a]: /" + repeat("x", perUse-len(`<p><a href="/">a</a></p>`+"\n"))
	for name, test := range map[string]struct {
		body    func(n int) string
		limit   int
		refusal string
	}{
		"quotes":      {func(n int) string { return repeat("> ", n) + "a" }, model.MaxNesting, "32 deep"},
		"lists":       {func(n int) string { return repeat("- ", n) + "a" }, model.MaxNesting, "32 deep"},
		"emphasis":    {func(n int) string { return repeat("**", n) + "a" + repeat("**", n) }, model.MaxNesting, "32 deep"},
		"brackets":    {func(n int) string { return repeat("[a](", n) }, model.MaxNesting, "32 deep"},
		"empty lines": {func(n int) string { return repeat("- ", 32) + "a" + repeat("\n", n) + "\nb" }, model.MaxBodyBytes / 32, "31 deep"},
		"line":        {func(n int) string { return "a\n\n" + repeat("a", n) }, model.MaxParagraphBytes, "line 3 is over the limit of 10 KB"},
		"paragraph":   {func(n int) string { return repeat("a\n", 5000) + repeat("a", n-10000) }, model.MaxParagraphBytes, "10 KB"},
		"list item":   {func(n int) string { return "- " + repeat("a", n) }, model.MaxParagraphBytes, "10 KB"},
		"heading":     {func(n int) string { return "## " + repeat("a", n-3) }, model.MaxParagraphBytes, "10 KB"},
		"table":       {func(n int) string { return table(100, n) }, model.MaxTableCells / 100, "50000 cells"},
		"two tables":  {func(n int) string { return table(100, 250) + "\n" + table(100, n) }, 250, "50000 cells"},
		"output":      {func(n int) string { return repeat("[a]\n\n", n) + reference }, model.MaxRenderedBytes / perUse, "2 MB"},
	} {
		if _, err := markdown.Render(test.body(test.limit), aboutPage()); err != nil {
			t.Errorf("%s, just inside: %v", name, err)
		}
		if _, err := markdown.Render(test.body(test.limit+1), aboutPage()); err == nil || !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%s, just past: want %q, got %v", name, test.refusal, err)
		}
	}
}

func TestLongCodeBlocksAndTablesAreNotParagraphs(t *testing.T) {
	lines := strings.Repeat("| a long line | of text |\n", 2000)
	for tag, body := range map[string]string{"<pre": "```\n" + lines + "```", "<table": "| a | b |\n|---|---|\n" + lines} {
		if !strings.HasPrefix(render(t, body).HTML, tag) {
			t.Errorf("want %s>", tag)
		}
	}
}
