package markdown_test

import (
	"os"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/views/markdown"
)

// Both files are not captures: they imitate the markup that these programs put on the clipboard.
func TestPasteFromWordAndGoogleDocs(t *testing.T) {
	const want = `## Scope

We test **by hand**, *twice*. See [the terms](https://example.com/terms).

- Sign-in
  - **Hasła**
- Sessions

1. Test
2. Retest

| Plan | Covers |
|---|---|
| Web \| API **5 days** | Report; Call |`
	for _, name := range []string{"testdata/word.html", "testdata/google-docs.html"} {
		pasted, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := markdown.FromHTML(string(pasted)); err != nil || got != want {
			t.Errorf("%s: %v\n%s\n%q", name, err, got, got)
		}
	}
}

func TestPastedTextStaysText(t *testing.T) {
	for pasted, want := range map[string]string{
		`<p>&lt;script&gt; a &amp; b *c* [d](e)</p><script>alert(1)</script>`:       "<p>&lt;script&gt; a &amp; b *c* [d](e)</p>",
		`<p>a<img src="file:///C:/clip_image001.png" alt="x">b</p>`:                 "<p>ab</p>",
		`<p>1. Not a list<br>- nor this</p>`:                                        "<p>1. Not a list<br>\n- nor this</p>",
		`<table><tr><td><h3>A</h3><td><div>B</div><tr><td colspan=2>C<hr>D</table>`: "<th>A</th>\n<th>B</th>\n</tr>\n</thead>\n<tbody>\n<tr>\n<td>C D</td>",
	} {
		body, err := markdown.FromHTML(pasted)
		if got := render(t, body).HTML; err != nil || !strings.Contains(got, want) {
			t.Errorf("%s\nbecame %q\nand shows as %q (%v)", pasted, body, got, err)
		}
	}
}
