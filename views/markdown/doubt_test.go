package markdown_test

import "testing"

func TestWhatWouldBePublishedUnexpectedlyIsDoubted(t *testing.T) {
	for body, want := range map[string]string{
		"| Check | Days |\n|---|---|\n| `cat f | wc` | 5 |":   "| `cat f | wc` | 5 |",
		"> | A |\n> |---|\n> | 1 | 2 |":                       "> | 1 | 2 |",
		"---\ntitle: Prices\ndraft: true\n---\n\nText":        "title: Prices",
		"+++\ntitle = \"Prices\"\n+++":                        `title = "Prices"`,
		"Fixed price. <!-- we can go lower -->":               "<!-- we can go lower -->",
		"| Check | Days |\n|---|---|\n| `cat f \\| wc` | 5 |": "",
		"| A | B |\n|---|---|\n| 1 |\n| 1 | 2 | |":            "",
		"`<!-- a -->` and \\<!-- b -->\n\n    <!-- c -->":     "",
		"Text\n\n---\ntitle: Prices\n---":                     "",
	} {
		got := ""
		for _, doubt := range render(t, body).Doubts {
			got += doubt.Typed
		}
		if got != want {
			t.Errorf("%q: doubted %q, want %q", body, got, want)
		}
	}
}
