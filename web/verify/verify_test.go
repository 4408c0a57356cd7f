package verify_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/sitetest"
	"github.com/imprint-cms/imprint/web/edge"
	"github.com/imprint-cms/imprint/web/verify"
)

// fault changes the answer to a request on its way out of the edge.
type fault func(*http.Request, *httptest.ResponseRecorder)

// host serves a site through the real edge.
type host struct {
	*sitetest.Site
	t        *testing.T
	edge     atomic.Pointer[edge.Edge]
	fault    atomic.Pointer[fault]
	requests atomic.Int64
}

func newHost(t *testing.T) *host { return hostOf(t, sitetest.Demo) }

func hostOf(t *testing.T, start func(testing.TB, string) *sitetest.Site) *host {
	h := &host{t: t}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.Site = start(t, server.URL)
	h.publish()
	return h
}

// untouched is an inbox that a check must leave empty.
type untouched struct{ t *testing.T }

func (u untouched) Put(_ context.Context, key string, _ []byte, _ bucket.Meta) error {
	u.t.Errorf("%s was put into the inbox", key)
	return nil
}

func (h *host) publish() {
	public := edge.New(h.Publish(), edge.Options{Inbox: untouched{h.t}})
	if err := public.Refresh(h.t.Context()); err != nil {
		h.t.Fatal(err)
	}
	h.edge.Store(public)
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	triesTheForm := r.Method == http.MethodPost && r.URL.Path == "/enquiry"
	h.requests.Add(1)
	if r.Method != http.MethodGet && !triesTheForm || !strings.HasPrefix(r.UserAgent(), "Imprint-verify/") || !strings.Contains(r.UserAgent(), "(+https://") {
		h.t.Errorf("%s from %q", r.Method, r.UserAgent())
	}
	r.Header.Del("Accept-Encoding")
	answer := httptest.NewRecorder()
	h.edge.Load().ServeHTTP(answer, r)
	if change := h.fault.Load(); change != nil {
		(*change)(r, answer)
	}
	maps.Copy(w.Header(), answer.Header())
	w.Header().Del("Content-Length")
	w.WriteHeader(answer.Code)
	_, _ = w.Write(answer.Body.Bytes())
}

func (h *host) verify() verify.Report {
	h.t.Helper()
	h.requests.Store(0)
	report, err := verify.Site(h.t.Context(), h.BaseURL, verify.Options{})
	if err != nil {
		h.t.Fatal(err)
	}
	return report
}

func (h *host) wantPass(checks ...string) verify.Report {
	h.t.Helper()
	report := h.verify()
	if failed := report.Failed(); len(failed) > 0 {
		h.t.Errorf("failed: %+v", failed)
	}
	for _, name := range checks {
		if !slices.ContainsFunc(report.Checks, func(c verify.Check) bool { return c.Name == name && c.Passed > 0 }) {
			h.t.Errorf("%q did not run: %+v", name, report.Checks)
		}
	}
	return report
}

func TestEveryStageOfASitesLifePasses(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	if report := h.wantPass("v1 services", "Internal links"); report.Sampled() || report.Requests != int(h.requests.Load()) {
		t.Errorf("the edge saw %d requests: %+v", h.requests.Load(), report)
	}

	h.Import(`"services": [`+service("code-review")+`], "settings": {"metering": {"enforced": true}}`).Set("service.custom-solutions", "hidden", "true")
	h.PromoteV2(true)
	h.publish()
	h.wantPass("v1 company", "v1 deprecation", "v2 company", "The /api alias", "Rate headers")

	h.Now = h.Now.AddDate(0, 0, 182)
	h.publish()
	h.wantPass("v1 withdrawal", "v2 contact")
}

func service(id string) string {
	return fmt.Sprintf(`{"id": %q, "category": "advisory", "name": {"en": "N", "pl": "N"}, "summary": {"en": "S", "pl": "S"}}`, id)
}

func TestItSamplesToStayUnderTheSitesCeiling(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	var services []string
	for i := range 100 {
		services = append(services, service(fmt.Sprint("service-", i)))
	}
	h.Import(`"services": [` + strings.Join(services, ",") + `]`)
	for _, ceiling := range []int{600, 100, 10} {
		h.Set("settings", "metering.enforced", "true", "metering.requestsPerHour", fmt.Sprint(ceiling))
		h.publish()
		var mustRun []string
		if ceiling >= 100 {
			mustRun = []string{"v1 services", "robots.txt", "Pages", "Markdown mirrors", "Internal links"}
		}
		if report := h.wantPass(mustRun...); !report.Sampled() || report.Ceiling != ceiling || int(h.requests.Load()) > ceiling/2 {
			t.Errorf("%d requests with a ceiling of %d: %+v", h.requests.Load(), ceiling, report)
		}
	}
}

func TestItHonoursRetryAfter(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	for retryAfter, wantErr := range map[string]string{"7": "", "3600": "pause of 1h0m0s", "": "no usable Retry-After"} {
		var refused, waited atomic.Bool
		h.fault.Store(new(fault(func(r *http.Request, answer *httptest.ResponseRecorder) {
			if refused.Load() && !waited.Load() {
				t.Errorf("Retry-After %q: asked for %s without waiting", retryAfter, r.URL)
			}
			if r.URL.Path == "/llms.txt" && !refused.Swap(true) {
				answer.Code = http.StatusTooManyRequests
				answer.Header().Set("Retry-After", retryAfter)
			}
		})))
		report, err := verify.Site(t.Context(), h.BaseURL, verify.Options{Wait: func(_ context.Context, pause time.Duration) error {
			waited.Store(pause == 7*time.Second)
			return nil
		}})
		if (err == nil) != (wantErr == "") || !strings.Contains(fmt.Sprint(err), wantErr) || len(report.Failed()) > 0 {
			t.Errorf("Retry-After %q: %v, %+v", retryAfter, err, report.Failed())
		}
	}
}

func TestItStaysOnTheOrigin(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("followed to %s", r.URL) }))
	defer other.Close()
	h.Import(`"redirects": [{"from": "/away", "to": "`+other.URL+`/redirected"}]`).Set("page.about", "body.en", "[One]("+other.URL+"/linked), [two](/away)")
	h.publish()
	h.wantPass("Internal links")

	address := h.BaseURL
	h.BaseURL = other.URL
	h.Import(`"redirects": []`).Set("page.about", "body.en", "Text")
	h.publish()
	if _, err := verify.Site(t.Context(), address, verify.Options{}); !strings.Contains(fmt.Sprint(err), "--base-url "+address) {
		t.Errorf("a site published for another address: %v", err)
	}
}
