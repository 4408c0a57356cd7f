package render_test

import (
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/sitetest"
)

func TestASiteThatUsesNoInboxPublishesNothingOfIt(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Publish()
	manifest, _ := published.Encode()
	wantNoText(t, string(manifest), `"enquiries"`, `"/enquiry/"`, "readers", "thank-you")
	wantNoText(t, published.Text("/en/contact/"), "<select", `name="website"`)
}

func TestTheFormsAddressIsNamedInNoFileForAgents(t *testing.T) {
	published := sitetest.FullDemo(t, baseURL).Publish()
	for _, route := range published.Routes {
		isContactPage := route.Path == "/en/contact/" || route.Path == "/pl/kontakt/"
		if body := string(published.Blobs[route.Blob]); !route.Asset && strings.Contains(body, `"/enquiry"`) != isContactPage {
			t.Errorf("%s names the form's address: %t", route.Path, !isContactPage)
		} else if strings.Contains(body, "thank-you") || strings.Contains(body, baseURL+"/enquiry") {
			t.Errorf("%s names a page of the form", route.Path)
		}
	}
	wantText(t, published.Text("/pl/kontakt/"), "po roku usuniemy", `href="/pl/prywatnosc/" target="_blank"`, `<option value="web-pentest">`)
	wantText(t, published.Text("/pl/kontakt/dziekujemy/"), "Dziękujemy", `content="noindex"`)
}

func TestTheThankYouPageTakesNoPagesAddress(t *testing.T) {
	published := sitetest.FullDemo(t, baseURL).Import(`"pages": [{"id": "ours", "parent": "contact", "title": {"en": "Thank you"}, "description": {"en": "Ours"}, "body": {"en": "Our own"}}]`).Publish()
	wantText(t, published.Text("/en/contact/thank-you/"), "Our own")
	wantText(t, published.Text(published.Enquiries.Forms["en"].Thanks), "has reached us")
}

func TestTheThankYouPageTakesNoRedirectsAddress(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"settings": {"contactFormUrl": "https://forms.example.org/"}, "redirects": [{"from": "/en/contact/thank-you/", "to": "/en/"}]`)
	if route, _ := site.Publish().Route("/en/contact/thank-you/"); route.Location != "/en/" {
		t.Errorf("got %+v", route)
	}
}

func TestAFormThatIsStillOpenWhenEnquiriesEndGetsAPage(t *testing.T) {
	site := sitetest.FullDemo(t, baseURL)
	site.Publish()
	published := site.Set("settings", "enquiries.enabled", "false").Publish()
	if fallback, _ := published.Fallback("/enquiry", 405); published.Enquiries != nil || fallback.HTML == nil || published.HeaderSets[fallback.HTML.HeaderSet] == nil {
		t.Errorf("got %+v", fallback)
	}
}

func TestAHiddenFieldCannotReplaceOneOfTheForm(t *testing.T) {
	site := sitetest.Demo(t, baseURL).Import(`"settings": {"contactFormUrl": "https://forms.example.org/", "contactFormFields": [{"name": "email", "value": "x"}]}`)
	wantText(t, site.Problems(), "already has a field called email")
}
