package render_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/imprint-cms/imprint/publish/sitetest"
)

func fileEntry(name, content, more string) string {
	return fmt.Sprintf(`{"name": %q, "data": %q%s}`, name, base64.StdEncoding.EncodeToString([]byte(content)), more)
}

func TestAFileIsPublishedOnlyWhileItIsUsedOrMarked(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"files": [` + fileEntry("report.pdf", "%PDF-1.4 first", "") + `]`)
	wantNoText(t, everyByte(site.Publish()), "report.pdf", "%PDF")
	for _, c := range [][2]string{
		{`"pages": [{"id": "a", "title": {"en": "A"}, "body": {"en": "[Report](../../files/report.pdf#page=2)"}}]`, `"pages": [{"id": "a", "hidden": true}]`},
		{`"redirects": [{"from": "/old.pdf", "to": "/files/report.pdf"}]`, `"redirects": []`},
		{`"files": [{"name": "report.pdf", "always": true}]`, `"files": [{"name": "report.pdf"}]`},
	} {
		wantText(t, site.Import(c[0]).Publish().Text("/files/report.pdf"), "first")
		wantNoText(t, everyByte(site.Import(c[1]).Publish()), "report.pdf", "%PDF")
	}
}

func TestAFileKeepsItsAddressAndCannotRunAsAPage(t *testing.T) {
	const page = "<html><script>alert(1)</script>"
	site := sitetest.Demo(t, baseURL).Import(`"files": [` + fileEntry("poc.html", page, `, "always": true`) + `]`)
	wantText(t, site.Problems(), "file.poc.html.name", "End it with .txt")

	site.Set("file.poc.html", "name", "poc.txt", "formerNames", "first.txt").Publish()
	published := site.Import(`"files": [` + fileEntry("poc.txt", page+"again", `, "always": true`) + `]`).Publish()
	route, _ := published.Route("/files/poc.txt")
	wantText(t, published.Text(route.Path), "again")
	wantText(t, fmt.Sprint(published.HeadersOf(route.Response)), "Content-Type:text/plain", "nosniff", "; sandbox", "max-age=60")
	wantRedirect(t, published, "/files/first.txt", "/files/poc.txt")
	wantAbsent(t, site.Set("file.poc.txt", "always", "").Publish(), "/files/first.txt")
}

func TestABodyShowsAVideoAndOnlyLinksToADocument(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"files": [` + fileEntry("report.pdf", "%PDF-1.4", "") + "," +
		fileEntry("demo.mp4", "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom", "") + `]`)
	for body, want := range map[string]string{
		"![A](/files/report.pdf)": "Take the ! away", "![](/files/demo.mp4)": "Say what /files/demo.mp4 shows", "[A](/files/lost.pdf)": "not in the library",
	} {
		wantText(t, site.Set("page.about", "body.en", body).Problems(), want)
	}
	published := site.Set("page.about", "body.en", "![The attack](/files/demo.mp4)").Publish()
	route, _ := published.Route("/en/about/")
	wantText(t, published.Text("/en/about/")+published.HeadersOf(route.Response)["Content-Security-Policy"], "<video", "media-src 'self'")
	wantText(t, published.Text("/files/demo.mp4"), "ftyp")
}

func TestSecurityTxtNamesTheKeyAndThePolicy(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"settings": {"securityKey": "key.asc", "securityPolicy": "page.about"}, "files": [` + fileEntry("key.asc", "Notes", "") + `]`)
	wantText(t, site.Problems(), "key.asc is not a PGP public key")
	published := site.Import(`"files": [` + fileEntry("key.asc", "-----BEGIN PGP PUBLIC KEY BLOCK-----", "") + `]`).Publish()
	wantText(t, published.Text("/.well-known/security.txt"), "\nEncryption: "+baseURL+"/files/key.asc\n", "\nPolicy: "+baseURL+"/en/about/\n")
	wantText(t, published.Text("/files/key.asc"), "PUBLIC KEY")
}

func TestAltTextIsNeededOnlyWhereNothingElseDescribesTheImage(t *testing.T) {
	site := demoWithImages(t).Set("image.photo", "alt.en", "", "alt.pl", "")
	wantText(t, site.Set("page.about", "body.en", "![](/images/photo)", "body.pl", "![Własny](/images/photo)").Problems(), "image.photo.alt.en")
	wantNoText(t, site.Problems(), "alt.pl")
	described := site.Set("image.photo", "alt.en", "The team").Publish()
	if shown := elements(parseHTML(t, described.Text("/en/about/")), "img")[0]; attribute(shown.Parent, "href") != attribute(shown, "src") {
		t.Errorf("the image does not open at full size: %+v", shown.Parent)
	}

	decorated := site.Set("image.photo", "alt.en", "", "decorative", "true").Publish()
	wantText(t, decorated.Text("/en/about/"), `alt=""`)

	site.Set("image.photo", "decorative", "").Set("page.about", "body.en", "None").Import(`"posts": [{"title": {"pl": "Wpis"}, "date": "2030-01-01", "image": "photo"}]`)
	wantText(t, site.Problems(), "image.photo.alt.pl", "“Wpis” shows it")
	wantNoText(t, site.Problems(), "alt.en")
}
