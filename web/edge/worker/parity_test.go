package worker_test

import (
	"fmt"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge/edgetest"
	"github.com/imprint-cms/imprint/web/edge/worker/workertest"
)

const company = "/api/v1/company.json"

// requests is the one table that both edges answer: every route, then everything around them.
func requests(m *release.Manifest) []string {
	var all []string
	for _, route := range m.Routes {
		all = append(all, "GET "+(&url.URL{Path: route.Path}).EscapedPath())
	}
	for _, path := range []string{"/", "/en/", company, "/assets/site.css", "/api/v1/none.json", "/none", "/healthz", "/readyz", "/enquiry", "/enquiry/"} {
		for _, method := range []string{"GET", "HEAD", "OPTIONS", "POST"} {
			all = append(all, method+" "+path)
		}
	}
	for _, path := range []string{
		"/api", "/api/", "/apiary", "/api/v9/company.json", "/none.json", "/none.md", "/en/none/", "/zzz", "/!", "//en/", "/EN/", "/en%2F",
		"/%65n/", "/%ff", "/%EF%BB%BFen/", "/live.json", "/?a=1&b=%20$&", "/en/about?x", "/old/?a=1", "/?", company + "?v=2",
	} {
		all = append(all, "GET "+path+"\nAccept: text/html")
	}
	for _, accept := range []string{
		"*/*", "text/*", "text/markdown", "TEXT/Markdown; charset=utf-8", "text/html, text/markdown", "text/markdown, text/html",
		"text/html;q=0.9, text/markdown", "text/markdown;q=0", "text/markdown;q=0.5, */*", "text/markdown ; Q = .5, text/*;q=0.1",
		"text/markdown;q=, text/html;q=7", "text/html;q=0", "application/json", ",;",
	} {
		all = append(all, "GET /en/\nAccept: "+accept, "GET /none\nAccept: "+accept)
	}
	for _, asked := range []string{"pl-PL,pl;q=0.9,en;q=0.8", "de, PL;q=0.1", "en, pl", "pl;q=0", "pl;q=x", "*", "constructor", ",;"} {
		all = append(all, "GET /?a=1\nAccept-Language: "+asked)
	}
	page, _ := m.Route("/en/")
	for _, tags := range []string{`"%s"`, `W/"%s"`, `"other", "%s"`, `%s`, `"x%s"`, `"%s"` + "\nAccept: text/markdown"} {
		all = append(all, "GET /en/\nIf-None-Match: "+fmt.Sprintf(tags, page.Blob))
	}
	all = append(all, ranges(m, "/en/")...)
	return append(all, "GET "+company+"\nIf-None-Match: *", "GET /none\nAccept: text/html\nIf-None-Match: *", "DELETE /api/none")
}

// ranges asks for parts of one blob, rightly and wrongly.
func ranges(m *release.Manifest, path string) []string {
	var all []string
	for _, wanted := range []string{"0-99", "7-7", "-10", "-0", "999999999-", "5-2", "0-1,5-6", "-", "x"} {
		all = append(all, "GET "+path+"\nRange: bytes="+wanted)
	}
	route, _ := m.Route(path)
	for _, condition := range []string{`If-Range: "%s"`, `If-Range: W/"%s"`, `If-Range: "x%s"`, `If-None-Match: "%s"`} {
		all = append(all, "GET "+path+"\nRange: bytes=100-999999999\n"+fmt.Sprintf(condition, route.Blob))
	}
	return append(all, "HEAD "+path+"\nRange: bytes=0-99", "GET /none\nAccept: text/html\nRange: bytes=0-99", "GET /\nRange: bytes=0-99")
}

// One workerd serves every case in turn, because starting it is most of the cost.
func TestWorkerAnswersAsTheGoEdgeDoes(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	// Before the first publish.
	p.want(t, 500, "GET "+company)
	p.want(t, 200, "GET /healthz")
	p.want(t, 503, "GET /readyz")
	for name, site := range map[string]demo{"plain": {}, "metered": {metered: true}, "deprecated": {deprecated: true}, "all": {true, true, true}} {
		t.Run("demo, "+name, func(t *testing.T) {
			p.pass(time.Hour)
			for _, request := range requests(p.publish(t, site)) {
				p.same(t, request)
			}
			got := p.want(t, 200, "GET "+company).header
			if (got.Get("RateLimit") != "") != site.metered || (got.Get("Sunset") != "") != site.deprecated {
				t.Errorf("got %v", got)
			}
		})
	}
	t.Run("awkward paths", func(t *testing.T) {
		for _, request := range requests(p.publish(t, edgetest.Site{})) {
			p.same(t, request)
		}
	})
	t.Run("large files", p.testLarge)
	t.Run("over the limit", p.testLimit)
	t.Run("the form", p.testForm)
	t.Run("the form's limits", p.testFormLimits)
	t.Run("readers", p.testReaders)
	t.Run("faults", p.testFaults)
}

type publishable interface {
	Publish(testing.TB, bucket.Bucket) (*release.Manifest, release.Hash)
}

func (p *pair) publish(t *testing.T, site publishable) *release.Manifest {
	t.Helper()
	manifest, _ := site.Publish(t, p.bucket)
	if err := p.follow(t); err != nil {
		t.Fatal(err)
	}
	return manifest
}

func (p *pair) testLimit(t *testing.T) {
	site := edgetest.Site{Metering: &release.Metering{Limit: 2, WindowSeconds: 3600}}
	p.publish(t, site)
	from := func(client string) string { return "GET " + company + "\nClient: " + client }
	for _, oneClient := range [][3]string{
		{"192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1"},
		{"2001:db8::1", "2001:db8:0:0:ffff::", "2001:0DB8:0:0:1:2:3:4"},
		{"2001:db8:0:1::1", "2001:db8::1:2:3:4:5", "2001:db8:0:1::"},
	} {
		for i, status := range []int{200, 200, 429} {
			p.want(t, status, from(oneClient[i]))
		}
	}
	p.want(t, 429, "POST /none\nClient: 192.0.2.1")
	p.want(t, 200, "GET /assets/site.css\nClient: 192.0.2.1")
	if got := p.ask(t, p.worker.URL, from("192.0.2.1")+"\nTest-Down: METER"); got.status != 200 {
		t.Errorf("with the meter down: got %d", got.status)
	}

	site.Deprecated = true
	p.publish(t, site)
	p.pass(time.Hour - 5*time.Second - time.Millisecond)
	if got := p.want(t, 429, from("192.0.2.1")); got.header.Get("Retry-After") != "1" {
		t.Errorf("got %v", got.header)
	}
	p.pass(time.Millisecond)
	p.want(t, 200, from("192.0.2.1"))

	var admitted atomic.Int64
	var clients sync.WaitGroup
	for range 30 {
		clients.Go(func() {
			if p.ask(t, p.worker.URL, from("192.0.2.2")).status == 200 {
				admitted.Add(1)
			}
		})
	}
	if clients.Wait(); admitted.Load() != 2 {
		t.Errorf("admitted %d at once", admitted.Load())
	}
}

func (p *pair) testFaults(t *testing.T) {
	overwrite := func(key, body string) error {
		if err := p.bucket.Put(t.Context(), key, []byte(body), bucket.Meta{}); err != nil {
			t.Fatal(err)
		}
		return p.follow(t)
	}
	site := edgetest.Site{Edition: "good"}
	route, _ := p.publish(t, site).Route(company)
	for _, c := range []struct {
		blob   string
		status int
	}{{"rot", 500}, {site.Body(company), 200}} {
		if err := overwrite(release.BlobKey(route.Blob), c.blob); err != nil {
			t.Fatal(err)
		}
		p.want(t, c.status, "GET "+company)
	}

	_, next := edgetest.Site{Edition: "never served"}.Publish(t, p.bucket)
	for _, damage := range [][2]string{{release.ManifestKey(next), `{"format":1}` + "\n"}, {release.PointerKey, "{"}, {release.PointerKey, `{"format":2}`}} {
		if overwrite(damage[0], damage[1]) == nil || p.want(t, 200, "GET "+company).body != site.Body(company) {
			t.Errorf("left the last good release for %q", damage)
		}
	}

	p.pass(time.Minute)
	if got := p.want(t, 200, "GET "+company+"\nTest-Down: BUCKET"); got.body != site.Body(company) {
		t.Errorf("with R2 down: got %q", got.body)
	}
	if got := p.ask(t, p.worker.URL, "GET /en/\nTest-Down: BUCKET"); got.status != 500 || got.body != edgetest.ErrorBody("/", 500) {
		t.Errorf("an unread blob with R2 down: got %d %q", got.status, got.body)
	}
}

func TestWorkerRunsAsWritten(t *testing.T) {
	t.Parallel()
	dir, site := t.TempDir(), edgetest.Site{}
	site.Publish(t, bucket.NewDirectory(dir))
	// This client asks for gzip, which the runtime applies in the Worker's place.
	if got := get(t, workertest.Start(t, dir)); got != site.Body("/en/") {
		t.Errorf("got %q", got)
	}
}
