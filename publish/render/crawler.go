package render

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"net/url"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
)

func (r *Renderer) sitemap() []byte {
	var out bytes.Buffer
	out.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">` + "\n")
	write := func(parts ...string) {
		for _, part := range parts {
			out.WriteString(part)
		}
	}
	base := html.EscapeString(r.input.BaseURL)
	alternate := func(hreflang, path string) {
		write(`<xhtml:link rel="alternate" hreflang="`, hreflang, `" href="`, base, html.EscapeString(path), `"/>`)
	}
	const usualEntryBytes = 400
	out.Grow(usualEntryBytes * len(r.pages))
	for _, ref := range r.pageRefs() {
		changed := r.api.Ledger.LastModified(ref.page, ref.lang).Format(time.RFC3339)
		write("<url><loc>", base, html.EscapeString(ref.path()), "</loc><lastmod>", changed, "</lastmod>")
		for _, lang := range ref.page.Langs() {
			alternate(string(lang), ref.page.Path[lang])
		}
		alternate("x-default", ref.page.Path[ref.page.LangFor(model.English)])
		write("</url>\n")
	}
	out.WriteString("</urlset>\n")
	return out.Bytes()
}

func (r *Renderer) sitemapMarkdown() []byte {
	var w markdown.Writer
	w.Block("# Sitemap of " + markdown.Escape(r.site.Company.Name))
	guidance := markdown.LinkTo("llms.txt", r.input.BaseURL+api.LLMsPath)
	w.Blockf("Every page, as its Markdown mirror. For guidance, start at %s.", guidance)
	links := map[model.Lang][]string{}
	for _, ref := range r.pageRefs() {
		mirror := markdown.LinkTo(ref.page.Title[ref.lang], r.input.BaseURL+ref.path()+api.MirrorName)
		links[ref.lang] = append(links[ref.lang], mirror)
	}
	for _, lang := range model.Languages() {
		w.List("## "+lang.Name().Error(), links[lang])
	}
	return []byte(w.String())
}

// robots repeats the rules in each group, because a named group inherits nothing from "*".
func (r *Renderer) robots() []byte {
	settings := r.site.Settings
	yesNo := map[bool]string{true: "yes", false: "no"}
	var out bytes.Buffer
	for _, name := range append([]string{"*"}, settings.AllowedCrawlers...) {
		fmt.Fprintf(&out, "User-agent: %s\nContent-Signal: search=%s, ai-input=%s, ai-train=%s\nAllow: /\n\n",
			name, yesNo[settings.Search], yesNo[settings.AIInput], yesNo[settings.AITrain])
	}
	for _, name := range settings.BlockedCrawlers {
		fmt.Fprintf(&out, "User-agent: %s\nDisallow: /\n\n", name)
	}
	fmt.Fprintf(&out, "Sitemap: %s\n", r.input.BaseURL+api.SitemapPath)
	return out.Bytes()
}

// catalog is the API catalogue of RFC 9727.
func (r *Renderer) catalog() []byte {
	type target struct {
		Href string `json:"href"`
		Type string `json:"type"`
	}
	type entry struct {
		Anchor        string   `json:"anchor"`
		Description   []target `json:"service-desc"`
		Documentation []target `json:"service-doc"`
		Meta          []target `json:"service-meta"`
	}
	var linkset []entry
	for _, v := range r.api.Versions() {
		if v.Status != release.Withdrawn {
			linkset = append(linkset, entry{
				Anchor: v.URL(api.IndexFile), Description: []target{{v.URL(api.OpenAPIPath), typeJSON}},
				Documentation: []target{{v.DocumentationURL(), "text/html"}},
				Meta:          []target{{r.input.BaseURL + api.VersionsPath, typeJSON}},
			})
		}
	}
	return api.Encode(map[string]any{"linkset": linkset})
}

// security is the security.txt of RFC 9116.
func (r *Renderer) security() []byte {
	settings := r.site.Settings
	text := fmt.Appendf(nil, "Contact: mailto:%s\nExpires: %s\nPreferred-Languages: en, pl\nCanonical: %s\n",
		url.PathEscape(cmp.Or(settings.SecurityContact, r.site.Company.Email)),
		r.api.Ledger.SecurityExpires.Format(time.RFC3339), r.input.BaseURL+securityPath)
	if key := r.site.File(settings.SecurityKey); key != nil {
		text = fmt.Appendf(text, "Encryption: %s\n", r.input.BaseURL+key.Path())
	}
	if policy := r.site.Page(settings.SecurityPolicy); policy != nil {
		text = fmt.Appendf(text, "Policy: %s\n", r.input.BaseURL+policy.Path[policy.LangFor(model.English)])
	}
	return text
}
