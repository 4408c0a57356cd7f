package edge

import (
	"compress/gzip"
	"io"
	"strconv"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/imprint-cms/imprint/web/edge/edgetest"
)

func TestNegotiation(t *testing.T) {
	site := edgetest.Site{}
	f := newFixture(t, Options{}).publish(site)
	for accept, markdown := range map[string]bool{
		"": false, "*/*": false, "text/*": false, "text/html,application/xhtml+xml,*/*;q=0.8": false,
		"text/html, text/markdown": false, "text/markdown;q=0": false, "text/markdown;q=0.5, */*": false,
		"text/markdown": true, "TEXT/Markdown; charset=utf-8": true, "text/markdown, text/html": true,
		"text/html;q=0.9, text/markdown": true, "*/*, text/markdown": true,
	} {
		got := f.get("/en/", "Accept: "+accept)
		if markdown {
			got.want(200, site.Body("/en/index.md")).wantHeader("Cache-Control", "private").wantHeader("Link", `<./>; rel="canonical"`)
		} else {
			got.want(200, site.Body("/en/")).wantHeader("Link", `<index.md>; rel="alternate", </llms.txt>; rel="describedby"`)
		}
	}
	f.get("/en/", "Accept: text/html;q=0.1", "Accept: text/markdown").want(200, site.Body("/en/index.md"))
	f.get("/en/index.md").wantHeader("Cache-Control", "public, max-age=60")
	f.get(company, "Accept: text/markdown").want(200, site.Body(company))
}

func TestErrorsSuitThePathAndTheClient(t *testing.T) {
	site := edgetest.Site{}
	f := newFixture(t, Options{}).publish(site)
	f.get("/none").want(404, edgetest.ErrorBody("/", 404))
	f.get("/none", "Accept: text/html").want(404, site.Body("404.html")).wantHeader("Etag", "")
	f.get("/apiary", "Accept: text/html").want(404, site.Body("404.html"))
	f.get("/none", "Accept: text/markdown").want(404, site.Body("404.md"))
	f.get("/none.md", "Accept: text/html").want(404, site.Body("404.md"))
	f.get("/none.json", "Accept: text/html").want(404, edgetest.ErrorBody("/", 404))
	f.get("/api", "Accept: text/html").want(404, edgetest.ErrorBody("/api/", 404))
	f.get("/api/v1/none").want(404, edgetest.ErrorBody("/api/v1/", 404))
	f.do("POST", company).want(405, edgetest.ErrorBody("/api/v1/", 405))
	f.do("OPTIONS", company).want(204, "").wantHeader("Allow", "GET, HEAD, OPTIONS")
}

func TestRedirectsKeepTheQuery(t *testing.T) {
	f := newFixture(t, Options{}).publish(edgetest.Site{})
	f.get("/").want(302, "").wantHeader("Location", "/en/")
	f.get("/en/about?a=1&b=%20").want(301, "").wantHeader("Location", "/en/about/?a=1&b=%20")
	f.get("/old/?a=1").wantHeader("Location", "/en/?from=old&a=1#top")
}

func TestTheRootLeadsToTheLanguageThatIsAskedFor(t *testing.T) {
	f := newFixture(t, Options{}).publish(edgetest.Site{})
	for asked, home := range map[string]string{
		"pl-PL,pl;q=0.9,en;q=0.8": "/pl/", "de, PL;q=0.1": "/pl/", "en;q=0.5, pl": "/pl/", "en-GB, pl": "/en/", "pl;q=0": "/en/", "*": "/en/", "de": "/en/",
	} {
		f.get("/?a=1", "Accept-Language: "+asked).want(302, "").wantHeader("Location", home+"?a=1")
	}
	f.get("/en/about", "Accept-Language: pl").wantHeader("Location", "/en/about/")
}

func TestETags(t *testing.T) {
	site := edgetest.Site{}
	f := newFixture(t, Options{}).publish(site)
	tag := `"` + string(blobOf(site.Body("/en/"))) + `"`
	for _, held := range []string{tag, "W/" + tag, `"other", ` + tag, "*"} {
		f.get("/en/", "If-None-Match: "+held).want(304, "").wantHeader("Etag", tag).wantHeader("Cache-Control", "public, max-age=60")
	}
	f.get("/en/", `If-None-Match: "other"`).want(200, site.Body("/en/"))
	f.get("/en/", "If-None-Match: "+tag, "Accept: text/markdown").want(200, site.Body("/en/index.md"))
	f.get("/none", "If-None-Match: *", "Accept: text/html").want(404, site.Body("404.html"))
}

func TestCompression(t *testing.T) {
	site := edgetest.Site{}
	f := newFixture(t, Options{}).publish(site)
	for accepted, encoding := range map[string]string{
		"gzip": "gzip", "gzip, br": "br", "br;q=0.5, gzip": "gzip", "*": "br", "*, br;q=0": "gzip", "identity": "", "gzip;q=0": "",
	} {
		got := f.get(company, "Accept-Encoding: "+accepted).wantHeader("Content-Encoding", encoding)
		got.wantHeader("Content-Length", strconv.Itoa(got.Body.Len()))
		var body io.Reader = got.Body
		var err error
		weak := "W/"
		switch encoding {
		case "br":
			body = brotli.NewReader(body)
		case "gzip":
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		default:
			weak = ""
		}
		got.wantHeader("Etag", weak+`"`+string(blobOf(site.Body(company)))+`"`)
		if plain, err := io.ReadAll(body); err != nil || string(plain) != site.Body(company) {
			t.Errorf("%s: got %q (%v)", accepted, plain, err)
		}
	}
	f.get("/assets/logo.png", "Accept-Encoding: gzip").want(200, site.Body("/assets/logo.png"))
}
