package render_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

func TestEveryBlockHasAPlainFormAndNoDirectiveIsPublished(t *testing.T) {
	video := fileEntry("demo.mp4", "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom", "")
	site := sitetest.FullDemo(t, baseURL).Import(`"files": [` + video + `]`)
	complete := strings.NewReplacer(`video{name=""`, `video{name="demo.mp4"`, `name=""`, `name="sample-report.pdf"`,
		`image=""`, `image="report-finding"`, "/images/", "/images/report-finding")
	says := map[string]string{
		"services": "/en/web-pentest/", "articles": "/en/advisories/", "people": "Anna Przykładowa", "clients": "## Clients",
		"testimonials": "\n> ", "accreditations": "## Accreditations", "fit": "\n- ", "founders": "## Founders",
		"enquiry": "(tel:+48420000000)", "file": "/files/sample-report.pdf) (PDF", "video": "/files/demo.mp4)", "intro": "Your text.",
		"cards": "### Second card", "steps": "### Second step", "figures": "### 20", "faq": "### Second question?",
		"split": "/assets/report-finding", "gallery": "/assets/report-finding", "details": "**More**", "buttons": "(" + baseURL + "/en/)",
	}
	var bodies []string
	for _, block := range model.Blocks() {
		bodies = append(bodies, complete.Replace(block.Example[model.English]))
	}
	body := strings.Join(bodies, "\n\n")
	published := site.Set("page.about", "body.en", body).Set("service.web-pentest", "body.en", body).Publish()
	for _, block := range model.Blocks() {
		if says[block.Name] == "" {
			t.Errorf("nothing is expected of %s", block.Name)
		}
		wantText(t, published.Text("/en/about/index.md"), says[block.Name])
	}
	directive := regexp.MustCompile(`(?m)(^|<p>|\\n)::+([a-z]+|$)`)
	for _, route := range published.Routes {
		if found := directive.Find(published.Blobs[route.Blob]); found != nil && !route.Asset {
			t.Errorf("%s holds %q", route.Path, found)
		}
	}
}

func TestABlockMovesItsPagesLastmodOnlyWhenWhatItShowsChanges(t *testing.T) {
	site := sitetest.FullDemo(t, baseURL).Set("page.about", "body.en", `::people`).Set("page.privacy", "body.en", "::enquiry")
	before := site.Publish().Text("/sitemap.xml")
	for _, c := range []struct{ item, path, moves, stays string }{
		{"person.anna-przykladowa", "name", "/en/about/", "/en/privacy/"},
		{"contact", "phone", "/en/privacy/", "/en/about/"},
		{"person.anna-przykladowa", "bio.en", "/en/team/anna-przykladowa/", "/en/about/"},
	} {
		after := site.Set(c.item, c.path, "+48 42 111 11 11").Publish().Text("/sitemap.xml")
		for line := range strings.Lines(after) {
			moved := !strings.Contains(before, line)
			if strings.Contains(line, c.stays+"</loc>") && moved || strings.Contains(line, c.moves+"</loc>") && !moved {
				t.Errorf("after a change to %s, moved is %t for %s", c.path, moved, line)
			}
		}
		before = after
	}
}

func TestABlockThatNamesWhatIsNotThereIsAProblem(t *testing.T) {
	site := sitetest.FullDemo(t, baseURL)
	for body, want := range map[string]string{
		`::people{service="none"}`: "No service has the id none. Use one of: web-pentest, mobile-pentest", `::file{name="lost.pdf"}`: "not in the library",
		`::video{name="sample-report.pdf"}`: "use ::file", ":::split{image=lost}\nText\n:::": "lost", ":::cards": "End this block",
	} {
		wantText(t, site.Set("page.about", "body.en", body).Problems(), "page.about.body.en", want)
	}
	renderer := render.New(site.Set("page.home", "body.en", "::clients").Input)
	wantText(t, fmt.Sprint(renderer.TranslationWarnings(model.HomePage, &render.Outlines{})), "only one of the languages: articles, enquiry")
}

func TestColonsThatMakeNoBlockAreAWarning(t *testing.T) {
	site, said := sitetest.Demo(t, baseURL), " – This line neither starts nor ends a block"
	for body, line := range map[string]string{":::card\n### A\n:::": ":::card", "::: cards": "::: cards", "::servces": "::servces", ":::cards\n### A\n:::\n::::": "::::"} {
		wantText(t, warningsOf(site.Set("page.about", "body.en", body)), line+said)
	}
	wantNoText(t, warningsOf(site.Set("page.about", "body.en", ":::cards\n### A\n```\n:::a\n```\n:::")), said)
}

func TestQuestionsReachTheStructuredDataAsText(t *testing.T) {
	published := sitetest.Demo(t, baseURL).Set("page.about", "body.en", ":::faq\n### Is `</script>` safe?\n**Yes**.\n:::").Publish()
	wantAmong(t, stringsIn(t, structuredDataOf(parseHTML(t, published.Text("/en/about/")), "FAQPage")), "FAQPage", "Is </script> safe?", "Yes.")
	wantNoText(t, published.Text("/pl/o-nas/"), "FAQPage")
}

func TestTheStandardHomePageIsTheSameOnceSpelledOut(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	main := func() string {
		return strings.ReplaceAll(textOf(elements(parseHTML(t, site.Publish().Text("/en/")), "main")[0]), " ", "")
	}
	standard := main()
	site.Set("page.home", "body.en", model.AsStandardHome(site.Snapshot.Item(model.HomePage).Get("body.en")))
	if spelledOut := main(); spelledOut != standard {
		t.Errorf("got %q, want %q", spelledOut, standard)
	}
	site.Set("page.home", "body.en", "::founders")
	wantNoText(t, main(), "OWASP")
}

func TestAnyPageCanHaveAHeroImage(t *testing.T) {
	site := demoWithImages(t)
	photo := string(site.Snapshot.Items(model.KindImage)[0].ID)
	for key, path := range map[string]string{"page.home": "/en/", "page.contact": "/pl/kontakt/", "page.about": "/en/about/", "service.web-pentest": "/en/web-pentest/"} {
		published := site.Set(key, "image", photo).Publish()
		wantText(t, published.Text(path), `class="hero-image"`)
		wantText(t, published.Text(path+"index.md"), "![")
	}
}
