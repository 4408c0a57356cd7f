package render_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/sitetest"
)

func demoWithImages(t *testing.T) *sitetest.Site {
	var photo bytes.Buffer
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 1000, 100))); err != nil {
		t.Fatal(err)
	}
	const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 40"><rect width="120" height="40"/></svg>`
	return sitetest.Demo(t, baseURL).Import(fmt.Sprintf(`"images": [
		{"name": "photo", "alt": {"en": "Our \"team\"", "pl": "Zespół"}, "data": %q},
		{"name": "mark", "alt": {"en": "Example Security", "pl": "Example Security"}, "data": %q}]`,
		base64.StdEncoding.EncodeToString(photo.Bytes()), base64.StdEncoding.EncodeToString([]byte(logo))))
}

func TestAnImageIsPublishedOnlyWhileItIsUsed(t *testing.T) {
	site := demoWithImages(t).Set("image.mark", "alt.pl", "")
	wantNoText(t, everyByte(site.Publish()), "/assets/photo", "/assets/mark")

	published := site.Set("page.about", "body.en", "![](/images/photo)", "body.pl", "![](/images/photo)").Publish()
	shown := elements(parseHTML(t, published.Text("/en/about/")), "img")[0]
	sizes := strings.Split(attribute(shown, "srcset"), ", ")
	if attribute(shown, "alt") != `Our "team"` || attribute(shown, "width") != "1000" || attribute(shown, "height") != "100" || len(sizes) < 2 {
		t.Errorf("%+v", shown.Attr)
	}
	for _, size := range sizes {
		path, width, _ := strings.Cut(size, " ")
		if file, _, err := image.DecodeConfig(strings.NewReader(published.Text(path))); err != nil || fmt.Sprint(file.Width, "w") != width {
			t.Errorf("%s is %d wide (%v)", size, file.Width, err)
		}
	}
	address := baseURL + attribute(shown, "src")
	wantText(t, published.Text("/pl/o-nas/index.md"), "![Zespół]("+address+")")
	wantText(t, published.Text("/pl/o-nas/"), `property="og:image" content="`+address+`"`)

	wantNoText(t, everyByte(site.Set("page.about", "body.en", "None", "body.pl", "Brak").Publish()), "/assets/photo")
}

func TestAnImageThatCannotBeShownIsAProblem(t *testing.T) {
	site := demoWithImages(t).Set("image.photo", "alt.pl", "")
	for target, want := range map[string]string{
		"/images/lost": "/images/lost is not in the library", "https://example.org/a.png": "not in the library",
		"/images/mark": "only a logo", "/images/photo": "image.photo.alt.pl",
	} {
		wantText(t, site.Set("page.about", "body.pl", "![]("+target+")").Problems(), want)
	}
}

func TestAnSVGLogoCanRunNoScript(t *testing.T) {
	site := demoWithImages(t)
	wantText(t, site.Import(`"settings": {"favicon": "mark"}`).Problems(), "settings.favicon", "only a logo")

	published := site.Import(`"settings": {"logo": "mark"}`).Publish()
	logo := elements(parseHTML(t, published.Text("/pl/")), "img")[0]
	route, _ := published.Route(attribute(logo, "src"))
	headers := published.HeadersOf(route.Response)
	if headers["Content-Type"] != "image/svg+xml" || attribute(logo, "width") != "120" || !route.Asset {
		t.Errorf("%+v, served with %v", logo.Attr, headers)
	}
	wantText(t, headers["Content-Security-Policy"], "default-src 'none'", "sandbox")
	wantNoText(t, published.Text("/pl/"), "og:image") // Link previews cannot show an SVG.
}
