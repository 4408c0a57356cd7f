package markdown_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/views/markdown"
)

func renderOn(t *testing.T, page markdown.Page, body string) markdown.Document {
	t.Helper()
	document, err := markdown.Render(body, page)
	if err != nil {
		t.Fatalf("%.200q: %v", body, err)
	}
	return document
}

func wantContains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in %q", part, got)
		}
	}
}

func TestTechnicalWriting(t *testing.T) {
	const asTyped = ""
	for name, test := range map[string]struct{ body, html, mirror string }{
		"task": {
			"- [x] a", `<li class="task"><input type="checkbox" aria-label="Done" disabled checked> a</li>`, asTyped,
		},
		"open task":    {"1. [ ] a", `aria-label="Not done" disabled> a`, asTyped},
		"link, no box": {"- [x](/a) b", `<li><a href="/a">x</a> b</li>`, "- [x](http://localhost/a) b"},
		"callout": {
			"> [!warning]\n> a",
			"<div class=\"callout callout-warning\" role=\"note\">\n" +
				"<p class=\"callout-title\">Warning</p>\n<p>a</p>\n</div>",
			asTyped,
		},
		"unknown callout": {"> [!DANGER]\n> a", "<blockquote>\n<p>[!DANGER]\na</p>", asTyped},
		"late marker":     {"> a\n> [!NOTE]", "<p>a\n[!NOTE]</p>", asTyped},
		"anchor":          {"# Scope {#what}", `<h2 id="what">Scope</h2>`, "## Scope"},
		"anchor wins":     {"## A\n## B {#a}", "<h2 id=\"a-2\">A</h2>\n<h2 id=\"a\">B</h2>", "## A\n## B"},
		"anchor taken":    {"## A {#main}\n## B {#main}", "\"main-2\">A</h2>\n<h2 id=\"main-3\">", "## A\n## B"},
		"other attribute": {"## A {#a .b onclick=c}", ">A {#a .b onclick=c}</h2>", asTyped},
		"caption": {
			`![a](/images/team "<b> & c")`, `loading="lazy"><figcaption data-markdown-ignore>&lt;b&gt; &amp; c</figcaption></figure>`,
			`![a](http://localhost/assets/team.jpg "<b> & c")`,
		},
		"title in a sentence": {
			`b ![a](/images/team "c")`, `alt="a" title="c"`, `b ![a](http://localhost/assets/team.jpg "c")`,
		},
		"other animations": {
			"![a](/files/demo.png) ![b](/files/demo.webp)", `<img src="/files/demo.png" alt="a" loading="lazy"> <img src="/files/demo.webp" alt="b"`,
			"![a](http://localhost/files/demo.png) ![b](http://localhost/files/demo.webp)",
		},
		"gif": {
			"![a](/files/demo.gif)", `<p><img src="/files/demo.gif" alt="a" loading="lazy"></p>`,
			"![a](http://localhost/files/demo.gif)",
		},
		"video": {
			"![a](/files/demo.mp4)", `<video src="/files/demo.mp4" aria-label="a" controls preload="metadata">`,
			"[a](http://localhost/files/demo.mp4)",
		},
		"video in a link":     {"[![a](/files/demo.mp4)](/b)", `<a href="/b">a</a>`, "[a](http://localhost/b)"},
		"file, no picture":    {"![a](/files/report.pdf)", "<p>a</p>", asTyped},
		"another site's file": {"![a](https://example.com/files/demo.mp4)", "<p>a</p>", asTyped},
		"undefined footnote":  {"grep [^a-z] and [^1]", "<p>grep [^a-z] and [^1]</p>", asTyped},
		"unused footnote":     {"a\n[^1]: Private\nremark\n\nb", "<p>a</p>\n<p>b</p>\n", "a\n\nb"},
	} {
		if test.mirror == asTyped {
			test.mirror = test.body
		}
		if got := render(t, test.body); !strings.Contains(got.HTML, test.html) || got.Mirror != test.mirror {
			t.Errorf("%s:\npage   %q\nmirror %q", name, got.HTML, got.Mirror)
		}
	}
}

func TestWhereABareURLEnds(t *testing.T) {
	for body, want := range map[string]string{
		"See https://example.com/a.":          "https://example.com/a",
		"(https://example.com/a_(b)), then":   "https://example.com/a_(b)",
		"**https://example.com/_a_/b**":       "https://example.com/_a_/b",
		"„https://example.com/żółć”":          "https://example.com/żółć",
		"http://192.0.2.1:8080/?a[]=1&b=2!":   "http://192.0.2.1:8080/?a[]=1&b=2",
		"https://example.com[^1]\n\n[^1]: a":  "https://example.com",
		"`https://example.com/`":              "",
		`https\://example.com/`:               "",
		"hxxps://example.com www.example.com": "",
		"https://evil[.]example/":             "",
		"https://<host>/ https://{host}/":     "",
		"http://%(http://example.com/":        "",
		"view-source:https://example.com/":    "",
		"[https://example.com/](/a)":          "",
	} {
		document := render(t, body)
		var got string
		for _, link := range document.Links {
			if link.Bare {
				got += link.Typed
			}
		}
		if got != want || want != "" && !strings.Contains(document.Mirror, "<"+want+">") {
			t.Errorf("%q: want %q, got %q and the mirror %q", body, want, got, document.Mirror)
		}
	}
}

func TestFootnotesAreNumberedByUseAndLinkBack(t *testing.T) {
	got := render(t, "[^late]: Second\n\nWow![^B] Then[^late] and[^b]\n\n[^b]: First [link](/a)")
	wantContains(t, got.HTML,
		`Wow!<sup class="footnote-ref" data-markdown-ignore><a id="fn:1:ref1" href="#fn:1" role="doc-noteref">1</a></sup>`,
		"<li id=\"fn:1\">\n<p>First <a href=\"/a\">link</a> <a class=\"footnote-back\" href=\"#fn:1:ref1\"",
		`href="#fn:1:ref2" role="doc-backlink" data-markdown-ignore>Back to text 2</a></p>`,
		"<li id=\"fn:2\">\n<p>Second ",
	)
	const want = "[^2]: Second\n\nWow![^1] Then[^2] and[^1]\n\n[^1]: First [link](http://localhost/a)"
	if mirror := regexp.MustCompile(`-[0-9a-f]{8}\]`).ReplaceAllString(got.Mirror, "]"); mirror != want {
		t.Errorf("got %q", got.Mirror)
	}
}

func TestFootnotesOfSeveralBodiesStayApart(t *testing.T) {
	const body = "a[^1]\n\n[^1]: b"
	first := render(t, body)
	samePage := aboutPage()
	samePage.Anchors = first.Anchors
	second := renderOn(t, samePage, body)
	ids := slices.Concat(first.Anchors, second.Anchors)
	if !slices.Equal(ids, []string{"fn:1:ref1", "fn:1", "fn2:1:ref1", "fn2:1"}) {
		t.Errorf("got the ids %q", ids)
	}
	otherPage := aboutPage()
	otherPage.URL.Path = "/en/"
	third := renderOn(t, otherPage, body)
	joined := asAgentsRead(t, first.Mirror+"\n\n"+second.Mirror+"\n\n"+third.Mirror)
	if notes := strings.Count(joined, "<li "); notes != 3 {
		t.Errorf("the joined mirrors have %d footnotes: %s", notes, joined)
	}
}

func TestLabelsAreInThePagesWords(t *testing.T) {
	page := aboutPage()
	page.Words = markdown.Words{Footnotes: "Przypisy", BackToText: "Wróć", Tip: "<Rada>", Done: `"Tak"`}
	got := renderOn(t, page, "> [!TIP]\n> - [x] a[^1]\n> - [ ] b\n\n[^1]: c").HTML
	wantContains(t, got, ">Przypisy<", ">Wróć<", ">&lt;Rada&gt;<", `"&#34;Tak&#34;"`, `"Not done"`)
}

func TestDecorativeImagesAndZoom(t *testing.T) {
	page := aboutPage()
	page.Prefix = "/preview"
	page.Image = func(string) (markdown.Image, bool) {
		return markdown.Image{Path: "/assets/a.png", Alt: "Library", Decorative: true, Zoom: true}, true
	}
	got := renderOn(t, page, "![](/images/a) [![Own](/images/a)](/b) ![](/files/demo.webm)")
	wantContains(t, got.HTML,
		`<p><a class="zoom" href="/preview/assets/a.png" title="Open at full size"><img `, `alt=""`,
		`<a href="/preview/b"><img `, `alt="Own"`, `<video src="/preview/files/demo.webm" aria-label="demo.webm"`,
	)
	if strings.Contains(got.HTML+got.Mirror, "Library") || got.Links[0].HasAlt || !got.Links[2].HasAlt {
		t.Errorf("got %+v", got)
	}
}

func TestCodeHasColoursWithinItsLimits(t *testing.T) {
	fence := func(language, code string) string { return "```" + language + "\n" + code + "```\n" }
	line := func(length int) string { return "//" + strings.Repeat("a", length-2) + "\n" }
	full := strings.Repeat(line(511), 64)
	for name, test := range map[string]struct {
		body  string
		spans int
	}{
		"any case":         {fence("Go title", line(9)), 1},
		"unknown language": {fence("klingon", line(9)), 0},
		"no language":      {fence("", line(9)), 0},
		"indented":         {"    " + line(9), 0},
		"longest line":     {fence("go", line(1000)), 1},
		"too long a line":  {fence("go", line(9)+line(1001)), 0},
		"longest block":    {fence("go", full), 64},
		"too long a block": {fence("go", full+"\n"), 0},
		"too much code":    {strings.Repeat(fence("go", full), 3), 128},
	} {
		got := render(t, test.body)
		spans := strings.Count(got.HTML, "<span")
		if spans != test.spans || !got.HasCode || !strings.HasPrefix(got.HTML, `<pre tabindex="0"><code`) {
			t.Errorf("%s: %d spans in %.80q, HasCode %t", name, spans, got.HTML, got.HasCode)
		}
	}
	if render(t, "Only `inline` code").HasCode {
		t.Error("inline code needs no copy button")
	}
}

func TestPlainCodeHasNoSpans(t *testing.T) {
	page := aboutPage()
	page.PlainCode = true
	const want = "<pre tabindex=\"0\"><code class=\"language-go\">return &quot;a&quot;\n</code></pre>\n"
	if got := renderOn(t, page, "```go\nreturn \"a\"\n```"); got.HTML != want {
		t.Errorf("got %q", got.HTML)
	}
}

func TestColoursNeverTakeABodyPastTheLimit(t *testing.T) {
	links := strings.Repeat("[a]\n\n", 250) + "[a]: /" + strings.Repeat("x", 8000)
	got := render(t, "```go\n"+strings.Repeat("1\n", 10000)+"```\n\n"+links)
	if strings.Contains(got.HTML, "<span") {
		t.Error("want plain code")
	}
}

func TestPlainHasOnlyTheAuthorsWords(t *testing.T) {
	const body = "## One {#a}\n\n> [!NOTE]\n> two[^n]\n\n- [x] https://example.com/\n\n" +
		"![three](/images/a 'four')\n\n" +
		"```go\nfive()\n```\n\n[^n]: six"
	if got := markdown.Plain(body); got != "One two https://example.com/ three four five() six" {
		t.Errorf("got %q", got)
	}
}
