//go:build linux

package main

import "fmt"

// hugoFiles make Hugo write what Imprint does of each page: HTML, a mirror, the sitemap and llms-full.txt.
// Its pages are plainer than Imprint's, and it has no API, so the comparison leans its way.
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
	files["layouts/single.html"] = `<!doctype html><html lang="{{ .Lang }}"><head><meta charset="utf-8"><title>{{ .Title }}</title>
<meta name="description" content="{{ .Description }}"><link rel="canonical" href="{{ .Permalink }}">
{{ range .AllTranslations }}<link rel="alternate" hreflang="{{ .Lang }}" href="{{ .Permalink }}">{{ end }}
</head><body><main><h1>{{ .Title }}</h1>{{ .Content }}</main></body></html>`
	files["layouts/single.markdown.md"] = "# {{ .Title }}\n\n{{ .Description }}\n\n{{ .RawContent }}"
	files["layouts/home.html"] = "<!doctype html><title>Home</title>"
	files["layouts/home.full.txt"] = "{{ range .Site.RegularPages }}# {{ .Title }}\n\n{{ .RawContent }}\n{{ end }}"
	return files
}

func hugoContent(pages ...page) map[string]string {
	files := map[string]string{}
	for _, p := range pages {
		for lang, body := range p.Body {
			files[fmt.Sprintf("content/%s.%s.md", p.ID, lang)] = fmt.Sprintf("---\ntitle: %q\ndescription: %q\n---\n%s", p.Title[lang], p.Description[lang], body)
		}
	}
	return files
}
