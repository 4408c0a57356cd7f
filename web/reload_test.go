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
	"POST /mcp",
}

// reloadEachStep follows a form's answer to its end, and asks for each address twice.
func (b *browser) reloadEachStep(got answer, written func() bool) answer {
	b.Helper()
	for got.want(got.status == http.StatusSeeOther, "a redirect"); got.status == http.StatusSeeOther; {
		b.office.Wait()
		written()
		target := got.header.Get("Location")
		got = b.open(target)
		again := b.open(target)
		again.want(!written() && again.status == got.status && again.status < 500, "the same screen, and nothing written")
	}
	return got
}

// A reload repeats the last request, so no form may end on a POST, and where it leads must change nothing.
func TestReloadRepeatsNoAction(t *testing.T) {
	t.Parallel()
	app := newDemo(t, withMail)
	staff := app.signIn(model.Admin).navigating()
	written, blank := app.watch(), newApp(t)
	reload := func(b *browser, got answer) answer { return b.reloadEachStep(got, written) }
	posts := slices.DeleteFunc(app.office.Patterns(), func(pattern string) bool {
		return !strings.HasPrefix(pattern, "POST ") || slices.Contains(scriptsOnly, pattern)
	})
	for i, pattern := range posts {
		b := app.browser().navigating()
		b.signInAs(app.addUser(fmt.Sprintf("admin%d@example.com", i), model.Admin).Email, password)
		if pattern == "POST /starter" {
			first := blank.signIn(model.Admin).navigating()
			first.reloadEachStep(first.post("/starter"), blank.watch()).wantText("The starter content is in the drafts")
		} else if send, known := workingForms(b, i)[pattern]; known {
			reload(b, send()).wantStatus(http.StatusOK).wantNoText(`class="notice bad" role="alert">`)
		} else if !strings.Contains(pattern, "passkey") { // Only a browser has an authenticator.
			t.Errorf("%s needs a line in workingForms", pattern)
		}
		reload(b, b.try(pattern))
	}
	posts = slices.DeleteFunc(posts, func(pattern string) bool { return pattern == "POST /sign-out" })

	// The guards answer too: with the question for the password, and then with the sign-in.
	for _, pause := range []time.Duration{auth.ConfirmLimit, auth.AbsoluteLimit} {
		app.wait(pause)
		staff.open("/") // This notes that the sign-in is in use.
		for _, pattern := range posts {
			reload(staff, staff.try(pattern))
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

func TestAnswerLeadsNowhereElse(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	visitor := app.browser().navigating()
	visitor.header.Set("Referer", app.AdminURL+"/%2Fother.example")
	address := visitor.signInAs("a@example.com", "typo").header.Get("Location")
	key, local := strings.CutPrefix(address, "/?")
	if !local {
		t.Fatalf("the answer is at %s", address)
	}
	visitor.open("/elsewhere?" + key).wantStatus(http.StatusSeeOther)
}
