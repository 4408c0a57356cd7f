package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/release"
)

const (
	typeJSON     = "application/json"
	typeXML      = "application/xml"
	typeHTML     = "text/html; charset=utf-8"
	typeText     = "text/plain; charset=utf-8"
	typeMarkdown = "text/markdown; charset=utf-8"

	browserAccept = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
)

func (c consumer) wantError(got reply, code string) jsonValue {
	c.t.Helper()
	detail := c.conform("error", got).at("error")
	c.wantHeaders(got, "Content-Type", typeJSON)
	c.want(detail.at("code"), `"`+code+`"`)
	c.want(detail.at("documentation"), `"BASE/en/developers/#`+code+`"`)
	return detail
}

func (c consumer) notFound() {
	for _, path := range []string{
		"/api/v1/services/red-team.json", "/api/services/red-team.json", "/api/v1/services/WEB-PENTEST.json", "/api/v1/services/web-pentest",
		"/api/v1/", "/api/v1", "/api/", "/api", "/api/v1/notes.md", "/api/v1/services.json/", "/missing.json", "/pl/missing.json",
	} {
		for _, accept := range []string{"*/*", browserAccept, "text/markdown"} {
			detail := c.wantError(c.get(path, http.StatusNotFound, typeJSON, "Accept", accept), "resource_not_found")
			wantText(c.t, detail.at("hint").text(), c.base+"/api/v1/services.json")
		}
	}
	c.wantError(c.get("/en/missing/", http.StatusNotFound, typeJSON, "Accept", "*/*"), "resource_not_found")
	wantText(c.t, c.get("/missing", http.StatusNotFound, typeHTML, "Accept", browserAccept).body, "Page not found")
	wantText(c.t, c.get("/pl/brak/", http.StatusNotFound, typeHTML, "Accept", browserAccept).body, "Nie znaleziono strony")
	wantText(c.t, c.get("/en/missing/", http.StatusNotFound, typeMarkdown, "Accept", "text/markdown").body, c.base+"/llms.txt")
	c.get("/en/missing/index.md", http.StatusNotFound, typeMarkdown, "Accept", browserAccept)
}

func (c consumer) readOnly() {
	for _, path := range []string{"/api/v1/contact.json", "/en/contact/", "/missing"} {
		for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
			got := c.ask(method, path, "Accept", browserAccept)
			c.wantError(got, "method_not_allowed")
			c.wantHeaders(got, "Allow", "GET, HEAD, OPTIONS")
			if got.status != http.StatusMethodNotAllowed {
				c.t.Errorf("%s %s: %d", method, path, got.status)
			}
		}
	}
	const path = "/api/v1/company.json"
	whole, head := c.get(path, http.StatusOK, typeJSON, "Authorization", "Bearer unasked"), c.ask(http.MethodHead, path)
	c.wantHeaders(head, "ETag", whole.header.Get("ETag"), "Content-Length", whole.header.Get("Content-Length"))
	if head.status != http.StatusOK {
		c.t.Errorf("HEAD: %d", head.status)
	}
	preflight := c.ask(http.MethodOptions, path, "Origin", "https://example.org", "Access-Control-Request-Method", "GET")
	c.wantHeaders(preflight, "Access-Control-Allow-Methods", "GET, HEAD, OPTIONS")
	if preflight.status != http.StatusNoContent {
		c.t.Errorf("OPTIONS: %d", preflight.status)
	}
}

func (c consumer) paths() {
	c.wantHeaders(c.get("/", http.StatusFound, ""), "Location", "/en/")
	c.wantHeaders(c.get("/?utm_source=x", http.StatusFound, ""), "Location", "/en/?utm_source=x")
	c.wantHeaders(c.get("/pl", http.StatusMovedPermanently, ""), "Location", "/pl/")
	c.wantHeaders(c.get("/pl/web-pentest?a=1&b=%20", http.StatusMovedPermanently, ""), "Location", "/pl/web-pentest/?a=1&b=%20")
	c.want(c.document("services", "/api/v1/services.json?category=advisory").at("count"), "7")
}

func (c consumer) caching() {
	for _, path := range []string{"/api/v1/services.json", "/en/", "/llms.txt", "/pl/o-nas/index.md"} {
		got := c.ask(http.MethodGet, path)
		c.wantHeaders(got, "Cache-Control", "public, max-age=60, stale-while-revalidate=60, stale-if-error=86400")
		for _, tag := range []string{got.header.Get("ETag"), `"other", W/` + got.header.Get("ETag")} {
			c.wantHeaders(c.get(path, http.StatusNotModified, "", "If-None-Match", tag), "ETag", got.header.Get("ETag"), "Cache-Control", got.header.Get("Cache-Control"))
		}
		if again := c.ask(http.MethodGet, path, "If-None-Match", `"other"`); again.body != got.body {
			c.t.Errorf("%s changed with no new release", path)
		}
	}
	_, stylesheet, _ := strings.Cut(c.get("/en/", http.StatusOK, typeHTML).body, `rel="stylesheet" href="`)
	stylesheet, _, _ = strings.Cut(stylesheet, `"`)
	c.wantHeaders(c.get(stylesheet, http.StatusOK, "text/css; charset=utf-8"), "Cache-Control", "public, max-age=31536000, immutable")
}

func (c consumer) negotiation() {
	mirror := c.get("/en/about/index.md", http.StatusOK, typeMarkdown)
	wantText(c.t, mirror.header.Get("Link"), "<"+c.base+`/en/about/>; rel="canonical"`)
	negotiated := c.get("/en/about/", http.StatusOK, typeMarkdown, "Accept", "text/html;q=0.5, text/markdown")
	if negotiated.body != mirror.body || c.get("/en/about.md", http.StatusOK, typeMarkdown).body != mirror.body {
		c.t.Error("the mirror's three addresses differ")
	}
	c.wantHeaders(negotiated, "Cache-Control", "private, max-age=60", "Vary", "Accept, Accept-Encoding")

	page := c.get("/en/about/", http.StatusOK, typeHTML, "Accept", "text/markdown;q=0.5, text/html", "User-Agent", "ClaudeBot/1.0")
	wantText(c.t, page.header.Get("Link"), `/en/about/index.md>; rel="alternate"`, `/llms.txt>; rel="describedby"`, `rel="api-catalog"`)
	wantText(c.t, page.header.Get("Content-Security-Policy"), "default-src 'none'")
	wantNoText(c.t, page.header.Get("Content-Security-Policy"), "unsafe")
}

func TestAnEdgeThatCannotProduceADocumentAnswersInJSON(t *testing.T) {
	t.Parallel()
	wantInternalError := func(sh *shell) reply {
		got := ask(t, http.MethodGet, sh.baseURL+"/api/v1/company.json", "Accept", browserAccept)
		c := consumer{t: t}
		c.want(c.conform("error", got).at("error", "code"), `"internal_error"`)
		c.wantHeaders(got, "Content-Type", typeJSON, "Cache-Control", "no-store")
		if got.status != http.StatusInternalServerError {
			t.Errorf("status %d", got.status)
		}
		return got
	}
	sh := newShell(t)
	running := sh.startEdge("data/bucket")
	wantInternalError(sh)

	sh.publishDemo("--wait")
	company := ask(t, http.MethodGet, sh.baseURL+"/api/v1/company.json").body
	running.stop()
	if err := os.Remove(filepath.Join(sh.dir, "data", "bucket", release.BlobKey(release.Sum([]byte(company))))); err != nil {
		t.Fatal(err)
	}
	sh.startEdge("data/bucket")
	got := wantInternalError(sh)
	loadDescription(t, sh.baseURL).validate(t, "/api/v1/company.json", got)
	wantText(t, got.body, sh.baseURL+"/en/developers/#internal_error")
}
