package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

// navigating makes the browser's requests look like a person's, not a script's.
func (b *browser) navigating() *browser {
	b.header.Set("Accept", "text/html,application/xhtml+xml")
	return b
}

// scriptsOnly are the routes that no form posts to. They answer with JSON, which has no reload.
var scriptsOnly = []string{
	"POST /paste", "POST /sign-in/passkey/options", "POST /account/passkeys/options", "POST /items/{item}/presence", "POST /review/checks",
}

// working sends each form so that it works, or as nearly as it can.
func working(b *browser) map[string]func() answer {
	about := "/items/" + string(b.draft("about").Item.ID)
	jan := fmt.Sprint("/users/", b.addUser("jan@example.com", model.Editor).ID)
	script := b.copyOf(b)
	script.header = http.Header{}
	return map[string]func() answer{
		"POST /account":                func() answer { return b.post("/account", "name", "Anna") },
		"POST /account/recovery-codes": func() answer { script.addAuthenticator(); return b.post("/account/recovery-codes") },
		"POST /pages":                  func() answer { return b.post("/pages", "title", "New") },
		"POST /services":               func() answer { return b.post("/services", "title", "New") },
		"POST /images":                 func() answer { return b.upload("/images", "a.png", picture(b.T, 10)) },
		"POST /items/{item}":           func() answer { return b.save("about", "title.en", "Changed") },
		"POST /items/{item}/move":      func() answer { return b.post(about+"/move", "direction", "down") },
		"POST /items/{item}/discard":   func() answer { return b.act("about", "discard") },
		"POST /items/{item}/delete":    func() answer { return b.act("privacy", "delete") },
		"POST /transfer/content":       func() answer { return b.upload("/transfer/content", "a.json", `{"format": 1}`) },
		"POST /publish": func() answer {
			b.save("company", "name", "Renamed")
			return b.post("/publish", "change", b.tick("company"))
		},
		"POST /versions/{version}/{verb}": func() answer { return b.post("/versions/v2/enable") },
		"POST /users":                     func() answer { return b.post("/users", "email", "ola@example.com", "role", "editor") },
		"POST /users/{id}/{verb}":         func() answer { return b.post(jan + "/reset") },
	}
}

// A reload repeats the last request, so no form may end on a POST, and where it leads must change nothing.
func TestReloadRepeatsNoAction(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Admin).navigating()
	written, forms := app.watch(), working(staff)
	reload := func(got answer) {
		t.Helper()
		for got.want(got.status == http.StatusSeeOther, "a redirect"); got.status == http.StatusSeeOther; {
			app.office.Wait()
			written()
			target := got.header.Get("Location")
			got = staff.open(target)
			again := staff.open(target)
			again.want(!written() && again.status == got.status && again.status < 500, "the same screen, and nothing written")
		}
	}
	posts := slices.DeleteFunc(app.office.Patterns(), func(pattern string) bool {
		return !strings.HasPrefix(pattern, "POST ") || slices.Contains(scriptsOnly, pattern) || pattern == "POST /sign-out"
	})
	for _, pattern := range posts {
		reload(staff.try(pattern))
		if send, known := forms[pattern]; known {
			delete(forms, pattern)
			written()
			got := send()
			app.office.Wait()
			reload(got.want(written() || pattern == "POST /transfer/content", "it to work"))
		}
	}
	if len(forms) > 0 {
		t.Errorf("some of these are not routes: %v", forms)
	}

	// The guards answer too: with the question for the password, and then with the sign-in.
	for _, pause := range []time.Duration{auth.ConfirmLimit, auth.AbsoluteLimit} {
		app.wait(pause)
		staff.open("/") // This notes that the sign-in is in use.
		for _, pattern := range posts {
			reload(staff.try(pattern))
		}
	}
}

func TestAnswerIsShownAgainOnlyToItsSenderAndForAWhile(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff, elsewhere := app.signIn(model.Admin).navigating(), app.signIn(model.Admin)
	staff.header.Set("Referer", app.AdminURL+"/users")
	address := staff.post("/users", "email", "jan@example.com", "role", "editor").header.Get("Location")
	link := staff.open(address).find(`id="link" readonly value="([^"]+)"`)
	staff.open(address).wantText(link)
	app.browser().open(app.local(link)).wantText("Choose your password")

	elsewhere.open(address).wantText("jan@example.com").wantNoText(link)
	app.browser().open(address).wantStatus(http.StatusSeeOther).wantNoText(link)
	app.wait(auth.ConfirmLimit)
	staff.open(address).wantText("Invite someone").wantNoText(link)
}

func TestRefusalKeepsWhatWasTypedAcrossAReload(t *testing.T) {
	t.Parallel()
	staff := newApp(t).signIn(model.Admin).navigating()
	refused := staff.post("/users", "email", "jan.example.com", "role", "editor")
	for range 2 {
		staff.follow(refused).wantRefusal(http.StatusUnprocessableEntity, "Enter an e-mail address").wantText(`value="jan.example.com"`)
	}
}

func TestDoubleClickWithoutScriptsCreatesOneItem(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Editor)
	first := staff.post("/pages", "title", "Careers")
	staff.post("/pages", "title", "Careers").wantRedirect(first.header.Get("Location"))
	staff.upload("/images", "a.png", picture(t, 10))
	staff.upload("/images", "a.png", picture(t, 10))
	if drafts := len(app.state().Drafts); drafts != 2 {
		t.Errorf("there are %d drafts", drafts)
	}
	app.wait(time.Minute)
	staff.follow(staff.post("/pages", "title", "Careers"))
	app.wantDraft("careers-2", "title.en", "Careers")
}

func TestDownloadCarriesOnAfterSigningIn(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Editor)
	app.wait(auth.IdleLimit)
	next := staff.follow(staff.open("/transfer/translations?format=csv")).find(`name="next" value="([^"]+)"`)
	staff.follow(staff.post("/sign-in", "email", "editor@example.com", "password", password, "next", next)).
		wantText("For a translator").wantHeader("Refresh", "0; url=/transfer/translations?format=csv")
	got := staff.open("/transfer?download=/sign-in")
	got.want(got.header.Get("Refresh") == "", "no way to any other address")
}

func TestPageBeyondAListLeadsToItsStart(t *testing.T) {
	t.Parallel()
	staff := newDemo(t).signIn(model.Admin)
	for _, list := range []string{"/services", "/pages", "/images", "/bin", "/releases", "/audit", "/translations", "/search", "/items/company/history"} {
		staff.follow(staff.open(list + "?page=99&q=a").wantRedirect(list + "?q=a")).wantText("not that long")
	}
}
