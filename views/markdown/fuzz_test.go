package markdown_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

func FuzzRender(f *testing.F) {
	for _, seed := range []string{
		"# A\n\nB\n===\n\n[a](../b#c 't') ![](/images/team) <http://localhost/>", "<script>alert(1)</script> <!-- a --> `<b>`",
		"> -\t[a][1]\n\n[1]: <java\\script:x>", "|a|b|\n|-|:-:|\n|\\||[c](d)|", "~~a~~ **b** _c_\n\n```\n<i>",
		"## A {#b}\n\n- [x] c[^1] https://example.com/_d_.\n\n[^1]: e\n[^2]: f",
		"> [!NOTE]\n> ![](/files/demo.mp4 'a')",
		"```html\n<a href=\"b\">\n```",
		":::faq\n### a\n- b\n:::\n- c\n::people\n    d",
		":::details{title='<a>'}\n:::gallery\n![](/images/team)\n[^1]: a\n:::",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		document, err := markdown.Render((&model.Field{Type: model.Markdown}).Tidy(typed), aboutPage())
		if err != nil {
			return
		}
		wantOnlySafeMarkup(t, document.HTML)
		read := asAgentsRead(t, document.Mirror+"\n\nThe next page.")
		read, _, _ = strings.Cut(read, `<div class="footnotes"`)
		if strings.Contains(read, "<!-- raw HTML omitted -->") || !strings.HasSuffix(read, "<p>The next page.</p>\n") {
			t.Errorf("the mirror %q holds HTML or swallows what follows: %q", document.Mirror, read)
		}
	})
}

func wantOnlySafeMarkup(t *testing.T, page string) {
	tags := strings.Fields("p h2 h3 h4 h5 h6 a img em strong del code pre blockquote ul ol li hr br " +
		"table thead tbody tr th td span div sup input figure figcaption video details summary")
	attributes := strings.Fields("id href title src srcset sizes alt width height loading class start " +
		"align tabindex role aria-label type disabled checked controls preload data-markdown-ignore")
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type != html.TextToken && !slices.Contains(tags, token.Data) {
			t.Errorf("%v in %q", token, page)
		}
		for _, attribute := range token.Attr {
			scheme, _, _ := strings.Cut(attribute.Val, ":")
			safeLink := strings.IndexAny(scheme, "/#") == 0 ||
				slices.Contains([]string{"http", "https", "mailto", "tel"}, scheme)
			if !slices.Contains(attributes, attribute.Key) || attribute.Key == "href" && !safeLink {
				t.Errorf("%v in %q", token, page)
			}
		}
	}
}

func FuzzFromHTML(f *testing.F) {
	f.Add(`<p style="mso-list:l0 level3 lfo1"><span style="mso-list:Ignore">1.</span>a</p><ul><li>b</li><ul><li>c</ul></ul><table><td><p>d<br>e`)
	f.Add(`<div class="callout-tip"><li><input type=checkbox><a href="#fn1">1</a><li id=fn1><a href="#fn1">a</a>`)
	f.Fuzz(func(t *testing.T, pasted string) {
		body, err := markdown.FromHTML(pasted)
		if err != nil {
			return
		}
		if document, err := markdown.Render(body, aboutPage()); err == nil {
			wantOnlySafeMarkup(t, document.HTML)
		}
	})
}
