package markdown_test

import (
	"os"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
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

func TestPasteKeepsTheMeaningOrSaysWhatItLeftOut(t *testing.T) {
	item := func(marker, text string) string {
		return `<p style="mso-list:l0 level1 lfo1"><span style="mso-list:Ignore">` + marker + `<span>&nbsp; </span></span>` + text + `</p>`
	}
	for name, test := range map[string]struct{ pasted, want, note string }{
		"Word's comment": {
			`<p><a style="mso-comment-reference:A_1">Fixed price</a><span class=MsoCommentReference><![if !supportAnnotations]>` +
				`<a class=msocomanchor href="#_msocom_1">[A1]</a><![endif]></span>.</p><div style="mso-element:comment-list">` +
				`<div style="mso-element:comment"><p class=MsoCommentText>We can go lower.</p></div></div>`,
			"Fixed price.", "Comments",
		},
		"Google's comment": {
			`<p>Fixed<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p><div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>Lower?</p><p>No.</p></div>`,
			"Fixed", "Comments",
		},
		"tracked changes": {
			`<p>From <span class=msoDel><del cite="mailto:A">9,000</del></span><span class=msoIns><ins cite="mailto:A">12,000</ins></span> PLN</p>`,
			"From 12,000 PLN", "tracked deletions",
		},
		"struck on purpose": {`<p>From <del>9,000</del></p>`, "From ~~9,000~~", ""},
		"powers": {
			`<p>10<sup>6</sup>, 2<span style="vertical-align:super">32</span>, 2<sup>n-1</sup>, H<sub>2</sub>O, 1<sup>st</sup></p>`,
			"10⁶, 2³², 2^(n-1), H₂O, 1st", "",
		},
		"resumed numbering": {item("1.", "Scope") + `<p>Then:</p>` + item("2.", "Test") + item("3.", "Report"), "1. Scope\n\nThen:\n\n2. Test\n3. Report", ""},
		"a table in a table": {
			"<table><tr><td>Plan<td>Days<tr><td>Web<td>Either<table>\n<tr><td>5</td>\n<td>10</td></tr>\n<tr><td>15<td>20</table></table>",
			"| Plan | Days |\n|---|---|\n| Web | Either 5, 10; 15, 20 |", "inside another",
		},
		"pictures": {`<p>See<img src="a.png"> this<img src="b.png"></p>`, "See this", "Pictures were left out: 2."},
	} {
		got, err := markdown.Paste(test.pasted)
		notes := model.Sentences(got.Notes...).Error()
		if err != nil || got.Markdown != test.want || !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
			t.Errorf("%s: got %q with %q, %v", name, got.Markdown, notes, err)
		}
	}
}
