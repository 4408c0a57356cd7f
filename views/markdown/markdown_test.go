package markdown_test

import (
	"flag"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/views/markdown"
)

// TestMain makes the property tests repeatable and quick. Flags on the command line still win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var files = map[string]string{
	"/files/demo.gif": "image/gif", "/files/demo.mp4": "video/mp4", "/files/demo.webm": "video/webm",
	"/files/report.pdf": "application/pdf", "/files/demo.png": "image/png", "/files/demo.webp": "image/webp",
}

func aboutPage() markdown.Page {
	return markdown.Page{
		URL: &url.URL{Scheme: "http", Host: "localhost", Path: "/pl/o-nas/"}, Anchors: []string{"main"},
		Image: func(name string) (markdown.Image, bool) {
			return markdown.Image{Path: "/assets/team.jpg", Alt: `The [whole] "team"`, Width: 8, Height: 6}, name == "team"
		},
		Media: func(path string) (string, bool) {
			mediaType, found := files[path]
			return mediaType, found
		},
	}
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func render(t failer, body string) markdown.Document {
	t.Helper()
	document, err := markdown.Render(body, aboutPage())
	if err != nil {
		t.Fatalf("%.200q: %v", body, err)
	}
	return document
}

func TestPageAndMirror(t *testing.T) {
	const kontakt, absolute = "[kontakt](../kontakt/#form)", "[kontakt](http://localhost/pl/kontakt/#form)"
	for name, test := range map[string]struct{ body, html, mirror string }{
		"relative link":    {kontakt, `<a href="/pl/kontakt/#form">kontakt</a>`, absolute},
		"and in a block":   {kontakt + "\n\n```\n" + kontakt + "\n```", "<code>" + kontakt, absolute + "\n\n```\n" + kontakt + "\n```"},
		"and in a span":    {"`" + kontakt + "`", "<code>" + kontakt, "`" + kontakt + "`"},
		"after a tab":      {"-\t" + kontakt, `href="/pl/kontakt/#form"`, "-\t" + absolute},
		"shared reference": {"[a][1] [b][1]\n\n[1]: /en/ 'Home'", `<a href="/en/" title="Home">b</a>`, `[a](http://localhost/en/ "Home") [b](http://localhost/en/ "Home")` + "\n\n"},
		"short references": {
			"> [a], [a][] and ![b][c\\]] [2]\n\n[a]:\n  /en/\n[c\\]]: /images/team 'x|\"y\"'\nafter", `<a href="/en/">a</a>, <a`,
			"> [a](http://localhost/en/), [a](http://localhost/en/) and ![b](http://localhost/assets/team.jpg \"x&#124;\\\"y\\\"\") [2]\n\n\n\nafter",
		},
		"awkward address": {"[a](</ż (1)?x&amp;y>)", `href="/%C5%BC%20%281%29?x&amp;y"`, "[a](<http://localhost/%C5%BC%20%281%29?x&y>)"},
		"escaped pipe": {
			"| a | b |\n|---|--:|\n| x \\| y | `p\\|q` |", "<td>x | y</td>\n<td align=\"right\"><code>p|q</code></td>",
			"| a | b |\n|---|--:|\n| x \\| y | `p\\|q` |",
		},
		"script":         {"<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>", `\<script>alert(1)\</script>`},
		"escaped tag":    {`\<b> \\<i> a < b`, `&lt;b&gt; \&lt;i&gt; a &lt; b`, `\<b> \\\<i> a < b`},
		"script address": {"[x](javascript:alert(1))", "<p>x</p>", "[x](http://localhost/pl/o-nas/)"},
		"top headings":   {"# One\n\nTwo\n===", `<h2 id="two">`, "## One\n\nTwo\n---"},
		"anchors":        {"## Main\n## Łódź\n## Łódź", "\"main-2\">Main</h2>\n<h2 id=\"lodz\">Łódź</h2>\n<h2 id=\"lodz-2\"", "## Main\n## Łódź\n## Łódź"},
		"open fence":     {"````go\ncode", "code", "````go\ncode\n````"},
		"library image":  {"![](/images/team)", `alt="The [whole] &#34;team&#34;" width="8" height="6"`, `![The \[whole\] "team"](http://localhost/assets/team.jpg)`},
		"entity as text": {`![\&amp; &#38;lt;](/images/team)`, `alt="&amp;amp; &amp;lt;"`, `![\&amp; &#38;lt;](http://localhost/assets/team.jpg)`},
		"foreign image":  {"![x](http://127.0.0.1/x.png)", "<p>x</p>", "![x](http://127.0.0.1/x.png)"},
	} {
		if got := render(t, test.body); !strings.Contains(got.HTML, test.html) || got.Mirror != test.mirror {
			t.Errorf("%s:\npage   %q\nmirror %q", name, got.HTML, got.Mirror)
		}
	}
}

func TestPreviewKeepsOnlyOwnLinksInsideItself(t *testing.T) {
	page := aboutPage()
	page.Prefix = "/preview"
	got, err := markdown.Render("[a](/en/) [b](http://127.0.0.1/) <anna@example.com>", page)
	const want = `<p><a href="/preview/en/">a</a> <a href="http://127.0.0.1/">b</a> <a href="mailto:anna@example.com">anna@example.com</a></p>` + "\n"
	if err != nil || got.HTML != want || strings.Contains(got.Mirror, "preview") {
		t.Errorf("got %+v, %v", got, err)
	}
}
