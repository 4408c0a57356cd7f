package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestDraftIsSeenOnlyByStaffInASandbox(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Editor)
	staff.save("web-pentest", "summary.en", "Retest within 60 days").wantDone()
	item := "/items/" + string(app.draft("web-pentest").Item.ID) + "/preview"
	for _, path := range []string{item, item + "?as=json", item + "?as=markdown", "/preview/en/web-pentest/", "/preview/en/web-pentest/index.md", "/preview" + webJSON} {
		got := staff.open(path).wantText("60 days").wantHeader("Cache-Control", "no-store").wantHeader("X-Robots-Tag", "noindex").
			wantHeader("Content-Security-Policy", "sandbox allow-same-origin; default-src 'none';").wantHeader("Content-Security-Policy", "form-action 'none'")
		got.want(!strings.Contains(got.header.Get("Content-Security-Policy"), "script"), "no script allowed")
		got = app.browser().open(path).wantNoText("60 days")
		got.want(got.sentToSignIn(), "the way to the sign-in")
		app.get(path).wantStatus(http.StatusNotFound)
	}
	app.get(webJSON).wantStatus(http.StatusOK).wantNoText("60 days")
}

func TestDraftRedirectKeepsStaffInsideThePreview(t *testing.T) {
	t.Parallel()
	staff := newApp(t).signIn(model.Editor)
	for _, to := range []string{"https://other.example/", "//other.example/", `/../\other.example`, "/..//other.example", "/../users", "/%2e%2e/users"} {
		staff.save("redirects", "redirects", "a", "redirects.a.from", "/old", "redirects.a.to", to).wantDone()
		got := staff.open("/preview/old")
		location := got.header.Get("Location")
		got.want(location == "" || strings.HasPrefix(location, "/preview/") && !strings.Contains(location, "%2e"), "no way out by %s", to)
	}
	staff.save("redirects", "redirects.a.to", "/en/").wantDone()
	staff.open("/preview/old").wantRedirect("/preview/en/")
}

func TestUploadedSVGCanRunNoScript(t *testing.T) {
	t.Parallel()
	staff := newApp(t).signIn(model.Editor)
	editor := staff.follow(staff.upload("/images", "logo.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><script>alert(1)</script></svg>`))
	staff.open(editor.find(`"(/files/\w+)"`)).wantHeader("Content-Type", model.SVG).
		wantHeader("Content-Security-Policy", "default-src 'none'").wantHeader("Content-Security-Policy", "; sandbox")
}
