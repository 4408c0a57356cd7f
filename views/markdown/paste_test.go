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

func TestPasteKeepsTechnicalWriting(t *testing.T) {
	for name, test := range map[string]struct{ pasted, want string }{
		"Word's footnote": {
			`<p>Fixed<a href="#_ftn1" name="_ftnref1"><span>[1]</span></a> in May.</p><div><div id="ftn1">` +
				`<p><a href="#_ftnref1" name="_ftn1">[1]</a> By the <b>vendor</b>.</p><p>Twice.</p></div></div>`,
			"Fixed[^1] in May.\n\n[^1]: By the **vendor**.\n\n    Twice.",
		},
		"a footnote that was not copied": {
			`<p>Fixed<a href="https://example.com/#fn1">1</a></p>`, "Fixed[1](https://example.com/#fn1)",
		},
		"GitHub's alert": {
			`<div class="markdown-alert markdown-alert-tip">` +
				`<p class="markdown-alert-title">Tip</p><p>Update.</p></div>`,
			"> [!TIP]\n> \n> Update.",
		},
		"a figure": {`<figure><img src="a.png"><figcaption>The form</figcaption></figure>`, "The form"},
	} {
		if got, err := markdown.FromHTML(test.pasted); err != nil || got != test.want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAPagePastedBackIsTheSamePage(t *testing.T) {
	page := render(t, "Fixed[^a] twice[^a].\n\n- [x] Report\n- [ ] Retest\n\n> [!WARNING]\n> Update.\n\n"+
		"```go\nfunc main() { // <b>\n\n}\n```\n\n[^a]: In May.\n\n    ```sh\n    ls -l\n    id\n    ```").HTML
	body, err := markdown.FromHTML(page)
	if got := render(t, body).HTML; err != nil || got != page {
		t.Errorf("%s\nbecame %q\nand shows as\n%s (%v)", page, body, got, err)
	}
}

func TestPastedTextMakesNoNewSyntax(t *testing.T) {
	for pasted, want := range map[string]string{
		`<p>a[^1]</p><p>[^1]: b</p>`:                  "<p>a[^1]</p>\n<p>[^1]: b</p>",
		`<ul><li>[x] a</li></ul>`:                     "<li>[x] a</li>",
		`<blockquote>[!NOTE]</blockquote>`:            "<p>[!NOTE]</p>",
		`<h2>Svelte's {#if}</h2>`:                     ">Svelte's {#if}</h2>",
		`<p>https://example.com/_a_/b?c=1&amp;d.</p>`: `<a href="https://example.com/_a_/b?c=1&amp;d">`,
	} {
		body, err := markdown.FromHTML(pasted)
		if got := render(t, body).HTML; err != nil || !strings.Contains(got, want) {
			t.Errorf("%s\nbecame %q\nand shows as %q (%v)", pasted, body, got, err)
		}
	}
}
