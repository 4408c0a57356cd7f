//go:build linux

package main

import (
	"fmt"
	"strings"
)

// hugoFiles make Hugo write what Imprint does of each page: HTML, a mirror, the sitemap and llms-full.txt.
// Its pages are plainer than Imprint's, and it has no API or search index, so the comparison leans its way.
func hugoFiles(pages ...page) map[string]string {
	files := hugoContent(pages...)
	files["hugo.toml"] = `baseURL = "http://127.0.0.1/"
defaultContentLanguage = "en"
defaultContentLanguageInSubdir = true
disableKinds = ["taxonomy", "term", "rss", "section"]
[languages.en]
[languages.pl]
[outputFormats.full]
mediaType = "text/plain"
baseName = "llms-full"
isPlainText = true
[outputs]
home = ["html", "full"]
page = ["html", "markdown"]
`
	files["layouts/single.html"] = `<!doctype html><html lang="{{ .Lang }}"><head><meta charset="utf-8">` +
		`<title>{{ .Title }}</title>
<meta name="description" content="{{ .Description }}"><link rel="canonical" href="{{ .Permalink }}">
{{ range .AllTranslations }}<link rel="alternate" hreflang="{{ .Lang }}" href="{{ .Permalink }}">{{ end }}
</head><body><main><h1>{{ .Title }}</h1>{{ .Content }}</main></body></html>`
	files["layouts/single.markdown.md"] = "# {{ .Title }}\n\n{{ .Description }}\n\n{{ .RawContent }}"
	files["layouts/home.html"] = "<!doctype html><title>Home</title>"
	files["layouts/home.full.txt"] = "{{ range .Site.RegularPages }}# {{ .Title }}\n\n{{ .RawContent }}\n{{ end }}"
	if pages[0].isPost() {
		addHugoBlog(files)
	}
	return files
}

// addHugoBlog adds highlighting by classes, lists and tags of 20 entries to a page, and Imprint's two feeds of 50.
func addHugoBlog(files map[string]string) {
	files["hugo.toml"] = strings.NewReplacer(
		`["taxonomy", "term", "rss", "section"]`, `["taxonomy"]`,
		`home = ["html", "full"]`, `home = ["html", "full", "rss"]`,
	).Replace(files["hugo.toml"]) + `section = ["html", "rss"]
term = ["html"]
[taxonomies]
tag = "tags"
[pagination]
pagerSize = 20
[markup.highlight]
noClasses = false
`
	files["layouts/list.html"] = `<!doctype html><title>{{ .Title }}</title><h1>{{ .Title }}</h1>
{{ range .Paginator.Pages }}<h2><a href="{{ .RelPermalink }}">{{ .Title }}</a></h2><p>{{ .Description }}</p>
<time>{{ .Date.Format "2006-01-02" }}</time>{{ end }}
{{ with .Paginator.Next }}<a href="{{ .URL }}">Older</a>{{ end }}`
	files["layouts/list.rss.xml"] = `<rss version="2.0"><channel>{{ range first 50 .Site.RegularPages }}<item>
<title>{{ .Title }}</title><link>{{ .Permalink }}</link><description>{{ .Content | html }}</description>
</item>{{ end }}</channel></rss>`
	files["layouts/single.html"] = strings.Replace(files["layouts/single.html"], "</main>",
		`{{ range .GetTerms "tags" }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}</main>`, 1)
}

func hugoContent(pages ...page) map[string]string {
	files := map[string]string{}
	for _, p := range pages {
		for lang, body := range p.Body {
			folder, front := "content", fmt.Sprintf("title: %q\ndescription: %q\n", p.Title[lang], p.Description[lang])
			if p.isPost() {
				folder += "/blog"
				front += fmt.Sprintf("date: %s\ntags: [%s]\n", p.Date, strings.Join(p.Tags, ", "))
			}
			files[fmt.Sprintf("%s/%s.%s.md", folder, p.ID, lang)] = "---\n" + front + "---\n" + body
		}
	}
	return files
}
