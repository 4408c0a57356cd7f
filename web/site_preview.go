package web

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

// previewPolicy lets a draft run no script and send no form. It keeps its origin only because
// its stylesheet and images are for signed-in staff too.
const previewPolicy = "sandbox allow-same-origin; default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self'; media-src 'self'; font-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'self'"

// previewSite serves the whole draft site.
func (a *App) previewSite(r *request) error {
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return err
	}
	answer := draft.Path("/" + r.PathValue("path"))
	r.w.Header().Set("Content-Security-Policy", previewPolicy)
	isAsset := strings.HasPrefix("/"+r.PathValue("path"), model.AssetPrefix) && answer.Status == http.StatusOK
	if isAsset {
		r.w.Header().Set("Cache-Control", "private, max-age=3600")
	}
	switch {
	case answer.Stored != "":
		return a.sendStored(r, string(answer.Stored), answer.ContentType)
	case strings.HasPrefix(answer.Location, "/") && !climbs(answer.Location):
		return r.redirect(publish.PreviewPrefix + answer.Location)
	case answer.Location != "": // A draft must not be able to send staff out of the preview.
		return r.send(http.StatusOK, "text/plain; charset=utf-8", []byte("→ "+answer.Location))
	case !isAsset && !strings.HasPrefix(answer.ContentType, "text/html"): // Browsers would download Markdown.
		answer.ContentType = "text/plain; charset=utf-8"
	}
	return r.send(answer.Status, answer.ContentType, answer.Body)
}

// climbs reports whether a browser could find ".." in a path.
func climbs(path string) bool {
	decoded, err := url.PathUnescape(path)
	return err != nil || strings.Contains(decoded, "..")
}
