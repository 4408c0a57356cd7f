package web_test

import (
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestTheLinkPickerOffersATypedAddressFirst(t *testing.T) {
	staff := newDemo(t).signIn(model.Editor)
	staff.upload("/images", "notes.txt", "Notes")
	for typed, want := range map[string]string{
		"/en/about/":                        "/en/about/",
		"/pl/pytania/#cena":                 "/pl/pytania/#cena",
		"/en/no-such-page":                  "/en/no-such-page",
		"#scope":                            "#scope",
		"https://Example.com/żółć?a=b&c=%2": "https://Example.com/żółć?a=b&c=%2",
		"www.example.com/Team":              "https://www.example.com/Team",
		"example.com":                       "https://example.com",
		"Anna@example.com":                  "mailto:Anna@example.com",
		"mailto:a@example.com?subject=Hi":   "mailto:a@example.com?subject=Hi",
		"+48 42 000 00 00":                  "tel:+48420000000",
		"tel:+48-42-000":                    "tel:+48-42-000",
		"notes.txt":                         "/files/notes.txt",
		"about us":                          "/en/about/",
	} {
		offered := staff.open("/search/matches?pick=link&lang=en&q=" + url.QueryEscape(typed))
		if got := html.UnescapeString(offered.find(`data-target="([^"]*)"`)); got != want {
			t.Errorf("%s: the first target is %s, want %s", typed, got, want)
		}
	}
	staff.open("/search/matches?pick=link&lang=en&q=/en/about/").wantText(`data-text="About us"`)
	staff.open("/search/matches?pick=link&lang=en&q=javascript:alert(1)").wantNoText("data-target")
}

func TestABodysPathLeadsToItsPicture(t *testing.T) {
	app := newDemo(t)
	staff := app.signIn(model.Editor)
	staff.upload("/images", "login.png", picture(t, 10))
	staff.open("/thumbnail?path=/images/login").wantHeader("Content-Type", "image/")
	staff.open("/thumbnail?path=/images/none").wantStatus(http.StatusNoContent)
	staff.open("/in-library?path=/images/login").wantRedirect("/items/" + app.id("login"))
	staff.follow(staff.open("/in-library?path=/images/none")).wantText("The library has nothing at /images/none")
}

func TestAProblemInABodySaysWhereItIs(t *testing.T) {
	staff := newDemo(t).signIn(model.Editor)
	for body, excerpt := range map[string]string{
		"A [link](/en/nowhere/).":                         "/en/nowhere/",
		"Text\n\n::articles{count=0}":                     "::articles{count=0}",
		"::people{service=none}":                          "::people{service=none}",
		"::nonsense":                                      "::nonsense",
		"Short.\n\nLong " + strings.Repeat("word ", 3000): "Long word word",
	} {
		staff.save("about", "body.en", body)
		staff.edit("about").wantText(`data-excerpt="` + excerpt)
	}
}
