package verify_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/sitetest"
	"github.com/imprint-cms/imprint/web/verify"
)

func at(part string, change func(*httptest.ResponseRecorder)) fault {
	return func(r *http.Request, answer *httptest.ResponseRecorder) {
		if strings.HasSuffix(r.URL.Path, part) {
			change(answer)
		}
	}
}

func replace(path, old, with string) fault {
	return at(path, func(a *httptest.ResponseRecorder) {
		a.Body = bytes.NewBufferString(strings.Replace(a.Body.String(), old, with, 1))
	})
}

func status(path string, code int) fault {
	return at(path, func(a *httptest.ResponseRecorder) { a.Code = code })
}

func header(path, name, value string) fault {
	return at(path, func(a *httptest.ResponseRecorder) { a.Header().Set(name, value) })
}

type breakage struct {
	check, says string
	fault       fault
}

func (h *host) wantFailures(breakages []breakage) {
	for _, b := range breakages {
		h.fault.Store(&b.fault)
		failed := h.verify().Failed()
		if !slices.ContainsFunc(failed, func(c verify.Check) bool {
			return c.Name == b.check && strings.Contains(fmt.Sprint(c.Failures), b.says)
		}) {
			h.t.Errorf("want %q to fail with %q, got %+v", b.check, b.says, failed)
		}
	}
}

func TestEachCheckFailsOnASiteThatBreaksIt(t *testing.T) {
	t.Parallel()
	h := hostOf(t, sitetest.FullDemo)
	breakages := []breakage{
		{"v1 articles", "count is 9", replace("/articles.json", `"count": 8`, `"count": 9`)},
		{"v1 advisories", "severity", replace("/advisories.json", `"critical"`, `"grave"`)},
		{"v1 people", "only one of", replace("/index.json", "/people.json", "/staff.json")},
		{"v1 evidence", "counts", replace("/evidence.json", `"counts"`, `"totals"`)},
		{"Feeds", "not an Atom feed", replace("/pl/feed.xml", "2005/Atom", "2005/Other")},
		{"Agent Skills", "does not match its digest", replace("/SKILL.md", "Describe", "Praise")},
		{"Version list", "minimumNoticeDays", replace("/versions.json", "180", "30")},
		{"v1 company", "legalName", replace("/company.json", "legalName", "legal_name")},
		{"v1 company", "email", replace("/company.json", "hello@", "hello at ")},
		{"v1 company", "rules against bots", status("/company.json", http.StatusForbidden)},
		{"v1 contact", `"application/octet-stream"`, header("/contact.json", "Content-Type", "application/octet-stream")},
		{"v1 openapi", "is not JSON", replace("/openapi.json", "{", "")},
		{"v1 services", "count is 8", replace("/services.json", `"count": 7`, `"count": 8`)},
		{"v1 services", "differs from its entry", replace("/consulting.json", "Security consulting", "Old name")},
		{"v1 pages", "markdownUrl", replace("/pages.json", "markdownUrl", "markdown")},
		{"v1 discovery", "does not list /api/v1/contact.json", replace("/index.json", "/contact.json", "/company.json")},
		{"The /api alias", "differs from /api/v1/company.json", replace("/api/company.json", "Example", "Stale")},
		{"JSON 404", `"text/html"`, header("/no_such_resource", "Content-Type", "text/html")},
		{"JSON 404", "answers 200", status("/no_such_service.json", http.StatusOK)},
		{"JSON 404", "resource_not_found", replace("/no_such_service.json", "resource_not_found", "gone")},
		{"Rate headers", "carry RateLimit", header("", "RateLimit", "limit=1, remaining=1, reset=1")},
		{"Rate headers", "missing", replace("/index.json", `"enforced": false`, `"enforced": true`)},
		{"llms.txt", "title", replace("/llms.txt", "# ", "\ufeff# ")},
		{"llms-full.txt", "answers 404", status("/llms-full.txt", http.StatusNotFound)},
		{"agent-instructions.md", "text/markdown", header("/agent-instructions.md", "Content-Type", "text/plain")},
		{"robots.txt", "keeps GPTBot, CCBot from", replace("/robots.txt", "", "User-agent: gptbot\r\nUser-agent: CCBot # managed\r\nDisallow: /\r\n\r\n")},
		{"robots.txt", "ClaudeBot", at("/robots.txt", func(a *httptest.ResponseRecorder) { a.Body = bytes.NewBufferString("User-agent: *\nDisallow: /pl/") })},
		{"sitemap.xml", "lacks " + h.BaseURL + "/en/faq/", replace("/sitemap.xml", "/en/faq/</loc>", "/en/</loc>")},
		{"sitemap.xml", "not a sitemap", replace("/sitemap.xml", "</urlset>", "")},
		{"Contact form", "pass Origin", status("/enquiry", http.StatusForbidden)},
		{"Contact form", "plain hosting", at("/enquiry", func(a *httptest.ResponseRecorder) { clear(a.Header()) })},
		{"Pages", "/pl/o-nas/ answers 500", status("/pl/o-nas/", http.StatusInternalServerError)},
		{"Markdown mirrors", "/en/faq/index.md", header("/en/faq/index.md", "Content-Type", "text/html")},
		{"Internal links", "/en/about/ links to /en/lost/, which answers 404", replace("/en/about/", `href="/en/how-we-work/"`, `href="/en/lost/"`)},
		{"Internal links", "has no #form", replace("/en/contact/", `id="form"`, "")},
		{"Internal links", ".css, which answers 404", status(".css", http.StatusNotFound)},
		{"Internal links", "e-mail obfuscation", replace("/en/contact/", "mailto:", "/cdn-cgi/l/email-protection#")},
	}
	for _, check := range h.verify().Checks {
		if !slices.ContainsFunc(breakages, func(b breakage) bool { return b.check == check.Name }) {
			t.Errorf("nothing breaks %q", check.Name)
		}
	}
	h.wantFailures(breakages)
}

func TestBrokenPromisesAboutVersionsFail(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.PromoteV2(true)
	h.publish()
	h.wantFailures([]breakage{
		{"v1 deprecation", "Sunset", header("/v1/index.json", "Sunset", "")},
		{"v1 deprecation", "Link", header("/v1/index.json", "Link", "")},
		{"v2 contact", "'pl'", replace("/v2/contact.json", `"pl": "Wyceny`, `"de": "Wyceny`)},
	})
	h.Now = h.Now.AddDate(0, 0, 182)
	h.publish()
	h.wantFailures([]breakage{{"v1 withdrawal", "answers 200", status("/v1/index.json", http.StatusOK)}})
}
