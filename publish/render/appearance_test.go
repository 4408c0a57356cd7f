package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/sitetest"
)

func stylesheetOf(t *testing.T, published *sitetest.Release) string {
	return published.Text(attribute(elements(parseHTML(t, published.Text("/en/")), "link")[0], "href"))
}

func TestOnlyTheVisitorsThemeAsksTheDevice(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	for choice, asks := range map[[2]string]bool{
		{"", "look"}: true, {"technical", "look"}: false, {"corporate", "look"}: false, {"corporate", "visitor"}: true, {"classic", "dark"}: false,
	} {
		published := site.Set("settings", "look", choice[0], "theme", choice[1]).Publish()
		if strings.Contains(stylesheetOf(t, published), "prefers-color-scheme") != asks {
			t.Errorf("%v should ask the device: %t", choice, asks)
		}
	}
}

func TestOwnCSSLoadsOnlyFromTheLibraryAndKeepsItsContrast(t *testing.T) {
	site := demoWithImages(t)
	for css, want := range map[string]string{
		`@import "other.css";`:                                                "Line 1: @import",
		"a {\n background: URL(https://example.com/a) }":                      "Line 2: https://example.com/a is not in the library",
		`a { background: image-set("//example.com/a" 1x) }`:                   "//example.com/a is not in the library",
		"a { color: red":                                                      "never closed",
		"a { color: red }}":                                                   "closes nothing",
		":root { --muted: #ccc }":                                             "In the light theme, --muted on --paper has a contrast of 1.5",
		"@media screen { :root, html { --muted: #ccc } }":                     "In the light theme, --muted on --paper",
		"@media not (prefers-color-scheme: dark) { :root { --muted: #ccc } }": "In the light theme, --muted on --paper",
		":root { --ink: navy }":                                               "In the dark theme, --ink on --paper",
	} {
		wantText(t, site.Set("settings", "css", css).Problems(), "settings.css", want)
	}
	wantText(t, warningsOf(site.Set("settings", "css", ":root { --ink: var(--muted) }")), "--ink cannot be checked")

	published := site.Set("settings", "theme", "light", "css", ":root { --ink: navy } .hero { margin: 0/* private */auto; background: url(/images/photo) }").Publish()
	css := stylesheetOf(t, published)
	wantText(t, css, "navy", "0/**/auto")
	wantNoText(t, css, "private")
	_, address, _ := strings.Cut(css[strings.LastIndex(css, "url("):], "..")
	wantText(t, published.Text(address[:strings.IndexAny(address, `")`)]), "PNG")
}

func TestFontsComeFromTheLibrary(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"settings": {"fonts": {"heading": "notes.txt"}}, "files": [` +
		fileEntry("notes.txt", "Notes", "") + "," + fileEntry("face.woff2", "wOF2\x00\x01\x00\x00", "") + `]`)
	wantText(t, site.Problems(), "notes.txt is not a WOFF2 font")

	published := site.Import(`"settings": {"fonts": {"heading": "face.woff2"}}`).Publish()
	route, _ := published.Route("/en/")
	wantText(t, stylesheetOf(t, published), "@font-face", "../files/face.woff2")
	wantText(t, published.Text("/files/face.woff2")+published.HeadersOf(route.Response)["Content-Security-Policy"], "wOF2", "font-src 'self'")
}

func TestAPhoneNumberIsOnTheSiteAndNotInTheAPI(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Set("contact", "phone", "call us")
	wantText(t, site.Problems(), "Enter one phone number")
	published := site.Set("contact", "phone", "+48 (0)42  111-22-33").Publish()
	wantText(t, published.Text("/pl/kontakt/"), `href="tel:+48421112233"`, "+48 (0)42 111-22-33")
	for _, route := range published.Routes {
		if strings.HasPrefix(route.Path, "/api/") {
			wantNoText(t, string(published.Blobs[route.Blob]), "111-22-33", "1112233")
		}
	}
}

func TestAPastedVerificationTagNamesItsOwnSearchEngine(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	paste := func(tag string) *sitetest.Site {
		return site.Import(fmt.Sprintf(`"settings": {"verification": [{"name": "google-site-verification", "content": %q}]}`, tag))
	}
	wantText(t, paste(`<meta name="msvalidate.01" content="A1b" />`).Publish().Text("/en/"), `<meta name="msvalidate.01" content="A1b"`)
	wantText(t, paste(`google-site-verification=a-B_c`).Publish().Text("/en/"), `<meta name="google-site-verification" content="a-B_c"`)
	wantText(t, paste(`<script src="a"></script>`).Problems(), "Paste the meta tag")
}

func TestTheLicenceOfPagesLeavesThatOfTheAPIAlone(t *testing.T) {
	published := sitetest.FullDemo(t, baseURL).Set("settings", "licence.name.en", "All rights reserved", "licence.name.pl", "Prawa zastrzeżone").Publish()
	for _, path := range []string{"/en/about/", "/en/about/index.md", "/en/advisories/invoice-desk/", "/en/feed.xml"} {
		wantText(t, published.Text(path), "All rights reserved")
		wantNoText(t, published.Text(path), "CC-BY-4.0", "creativecommons")
	}
	wantText(t, published.Text("/api/v1/openapi.json"), "CC-BY-4.0")
}

func TestALogoWithNoAltTextIsDescribedByTheCompanysName(t *testing.T) {
	site := demoWithImages(t).Set("image.mark", "alt.en", "", "alt.pl", "").Import(`"settings": {"logo": "mark"}`)
	if alt := attribute(elements(parseHTML(t, site.Publish().Text("/pl/")), "img")[0], "alt"); alt != "Example Security" {
		t.Errorf("got %q", alt)
	}
}
