package render

import (
	"fmt"
	"maps"
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	typeJSON     = "application/json"
	typeHTML     = "text/html; charset=utf-8"
	typeMarkdown = "text/markdown; charset=utf-8"
	typeText     = "text/plain; charset=utf-8"
	typeXML      = "application/xml"
	typeAtom     = "application/atom+xml; charset=utf-8"
	typeCSS      = "text/css; charset=utf-8"
	typeScript   = "text/javascript; charset=utf-8"
	typeCatalog  = `application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"`

	cacheShared = "public, max-age=60, stale-while-revalidate=60, stale-if-error=86400"
	// A shared cache would bypass the meter, and one that ignores Vary could hand a client what another negotiated.
	cachePrivate   = "private, max-age=60"
	cacheImmutable = "public, max-age=31536000, immutable"
	cacheNever     = "no-store"

	allowedMethods = "GET, HEAD, OPTIONS"
)

// The names of the manifest's header sets.
const (
	setJSON       = "json"
	setHTML       = "html"
	setContact    = "html-contact"
	setMarkdown   = "markdown"
	setNegotiated = "markdown-negotiated"
	setText       = "text"
	setXML        = "xml"
	setAtom       = "atom"
	setCatalog    = "catalog"
	setRedirect   = "redirect"
	setRoot       = "redirect-by-language"
	setOptions    = "options"
	setMethod     = "json-405"
	setUncached   = "json-uncached"
	// Outside the API, the form of a 404 depends on Accept.
	setMissingJSON = "json-404"
	setMissingHTML = "html-404"
	setRefusedHTML = "html-429"

	setFormTaken    = "form-taken"
	setFormRefused  = "form-refused"
	setFormNotTaken = "html-405"
)

func assetSet(mediaType string) string { return "asset-" + assetTypes()[mediaType] }

func fileSet(mediaType string) string { return "file-" + model.Slugify(mediaType) }

// fileHeaders keep an upload from running as a page of the site, whatever a browser takes it for.
func (r *Renderer) fileHeaders(mediaType string) release.Headers {
	return body(mediaType, r.cache(), "Content-Security-Policy", FilePolicy)
}

// FilePolicy is the content security policy of anything that staff have uploaded.
const FilePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; media-src 'self'; sandbox"

func (r *Renderer) cache() string {
	if r.site.Settings.Metered {
		return cachePrivate
	}
	return cacheShared
}

// noticeSet names a set with the three lifecycle headers added, if there is a notice.
func noticeSet(name string, notice release.Notice) string {
	if !notice.Given() {
		return name
	}
	return fmt.Sprintf("%s-%d-%d", name, notice.DeprecatedAt.Unix(), notice.SunsetAt.Unix())
}

func link(address, relation, mediaType string) string {
	if mediaType == "" {
		return fmt.Sprintf(`<%s>; rel="%s"`, address, relation)
	}
	return fmt.Sprintf(`<%s>; rel="%s"; type="%s"`, address, relation, mediaType)
}

func (r *Renderer) headerSets() map[string]release.Headers {
	cache := r.cache()
	discovery := link(r.input.BaseURL+api.LLMsPath, "describedby", "text/plain") + ", " +
		link(r.input.BaseURL+catalogPath, "api-catalog", "")
	const (
		varyAccept = "Accept, Accept-Encoding"
		policy     = "Content-Security-Policy"
	)
	noForms, withForm := pagePolicy("'none'"), pagePolicy(r.formTargets())
	sets := map[string]release.Headers{
		setJSON:        body(typeJSON, cache),
		setHTML:        body(typeHTML, cache, "Vary", varyAccept, "Link", discovery, policy, noForms),
		setContact:     body(typeHTML, cache, "Vary", varyAccept, "Link", discovery, policy, withForm),
		setMarkdown:    body(typeMarkdown, cache, "Link", discovery),
		setNegotiated:  body(typeMarkdown, cachePrivate, "Vary", varyAccept, "Link", discovery),
		setText:        body(typeText, cache),
		setXML:         body(typeXML, cache),
		setCatalog:     body(typeCatalog, cache, "Link", link(r.input.BaseURL+catalogPath, "api-catalog", "")),
		setMethod:      body(typeJSON, cacheNever, "Allow", allowedMethods),
		setUncached:    body(typeJSON, cacheNever),
		setMissingJSON: body(typeJSON, cachePrivate, "Vary", varyAccept),
		setMissingHTML: body(typeHTML, cachePrivate, "Vary", varyAccept, policy, noForms),
		setRedirect:    headers(cache),
		setRoot:        headers(cachePrivate, "Vary", "Accept-Language"),
		setOptions: headers(cacheNever, "Allow", allowedMethods, "Access-Control-Allow-Methods", allowedMethods,
			"Access-Control-Allow-Headers", "*", "Access-Control-Max-Age", "86400"),
	}
	if r.site.Settings.Metered {
		sets[setRefusedHTML] = body(typeHTML, cacheNever, "Content-Security-Policy", pagePolicy("'none'"))
	}
	if r.site.Settings.Form.Inbox {
		sets[setFormTaken] = headers(cacheNever)
		sets[setFormRefused] = body(typeHTML, cacheNever, "Content-Security-Policy", pagePolicy("'self'"))
	}
	if r.api.Ledger.HadForm {
		sets[setFormNotTaken] = body(typeHTML, cacheNever, "Allow", allowedMethods, policy, noForms)
	}
	if len(r.site.Articles) > 0 {
		sets[setAtom] = body(typeAtom, cache)
	}
	for mediaType := range assetTypes() {
		// The policy matters for an SVG that is opened by itself.
		const assetPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
		sets[assetSet(mediaType)] = body(mediaType, cacheImmutable, policy, assetPolicy)
	}
	for _, notice := range r.notices() {
		for _, name := range []string{setJSON, setMethod, setUncached, setOptions} {
			set := maps.Clone(sets[name])
			set["Deprecation"] = fmt.Sprintf("@%d", notice.DeprecatedAt.Unix())
			set["Sunset"] = notice.SunsetAt.UTC().Format(http.TimeFormat)
			set["Link"] = link(r.input.BaseURL+api.VersionsPath, "deprecation", typeJSON)
			sets[noticeSet(name, notice)] = set
		}
	}
	return sets
}

// headers makes a set from what every response carries and more, given as pairs of name and value.
func headers(cache string, more ...string) release.Headers {
	set := release.Headers{
		"Cache-Control":                 cache,
		"X-Content-Type-Options":        "nosniff",
		"Access-Control-Allow-Origin":   "*",
		"Access-Control-Expose-Headers": "ETag, Link, Deprecation, Sunset, RateLimit, RateLimit-Policy, Retry-After, " + release.IDHeader,
	}
	for i := 0; i < len(more); i += 2 {
		set[more[i]] = more[i+1]
	}
	return set
}

func body(contentType, cache string, more ...string) release.Headers {
	return headers(cache, append([]string{"Content-Type", contentType, "Vary", "Accept-Encoding"}, more...)...)
}

func pagePolicy(formTargets string) string {
	return "default-src 'none'; style-src 'self'; img-src 'self'; media-src 'self'; font-src 'self'; script-src 'self'; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'; form-action " + formTargets
}

// formTargets lets a handler redirect anywhere.
// Browsers check each step, and show nothing at all of one that is blocked.
func (r *Renderer) formTargets() string {
	switch settings := r.site.Settings; {
	case settings.ContactFormURL != "":
		return "'self' https: http:"
	case settings.Form.Inbox:
		return "'self'"
	}
	return "mailto:"
}
