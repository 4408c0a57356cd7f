package web_test

import (
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

// A bearer has a token, and a reader a share's link. Neither has a sign-in.
const (
	anyone model.Role = "anyone"
	bearer model.Role = "bearer"
	reader model.Role = "reader"
)

// openTo says, apart from the route table, who may use what. A route that is not here is for admins
// alone, so opening a new one to anybody else takes a line here too.
var openTo = map[model.Role][]string{
	anyone: {
		"GET /static/{version}/{name}", "GET /healthz", "GET /sign-in", "POST /sign-in", "GET /sign-in/code", "POST /sign-in/code",
		"POST /sign-in/passkey/options", "POST /sign-in/passkey", "GET /setup/{token}", "POST /setup/{token}",
	},
	bearer: {"GET /drafts.json", "PATCH /drafts.json", "POST /mcp", "GET /mcp"},
	reader: {"GET /shared/{secret}", "GET /shared/{secret}/{path...}", "POST /shared/{secret}"},
	model.Editor: {
		"POST /sign-out", "GET /account", "POST /account", "POST /account/password", "POST /account/sign-ins/{id}/end",
		"POST /account/mail", "POST /account/writing-mode", "POST /account/totp/new", "POST /account/totp", "POST /account/totp/remove", "POST /account/recovery-codes",
		"POST /account/passkeys/new", "POST /account/passkeys/options", "POST /account/passkeys", "POST /account/passkeys/{id}/remove",

		"/", "GET /{$}", "POST /starter", "GET /services", "POST /services", "GET /pages", "POST /pages", "GET /images", "POST /images",
		"GET /posts", "POST /posts", "GET /advisories", "POST /advisories", "GET /case-studies", "POST /case-studies",
		"GET /people", "POST /people", "POST /selection", "GET /items/{item}/file", "POST /items/{item}/file",
		"GET /files/{hash}", "GET /thumbnail", "GET /in-library", "GET /bin", "POST /paste", "GET /search", "GET /search/matches", "GET /preview/{path...}",
		"GET /items/{item}", "POST /items/{item}", "POST /items/{item}/move", "POST /items/{item}/delete", "POST /items/{item}/discard",
		"POST /items/{item}/restore", "POST /items/{item}/revive", "GET /items/{item}/history", "GET /items/{item}/compare", "GET /items/{item}/preview",
		"GET /items/{item}/delete", "GET /items/{item}/discard", "POST /items/{item}/presence", "POST /items/{item}/readiness",
		"GET /unsaved", "POST /unsaved/{id}/restore", "POST /unsaved/{id}/later", "POST /unsaved/{id}/drop",

		"GET /translations", "GET /transfer", "GET /transfer/content", "POST /transfer/content", "GET /transfer/translations",
		"POST /transfer/translations", "GET /transfer/uploads/{key}", "POST /transfer/uploads/{key}", "POST /transfer/undo/{id}",
		"GET /transfer/undo/{id}", "GET /transfer/archive",
		"GET /move", "POST /move", "GET /move/uploads/{key}", "POST /move/uploads/{key}", "GET /move/uploads/{key}/preview",
		"POST /move/uploads/{key}/preview", "POST /move/to-do",

		"GET /review", "POST /review", "POST /review/checks", "GET /releases", "GET /releases/compare", "GET /releases/{number}", "GET /jobs/{key}",
		"GET /items/{item}/review", "POST /items/{item}/requests", "POST /items/{item}/requests/{id}/withdraw", "POST /items/{item}/verdict",
		"POST /items/{item}/comments", "POST /items/{item}/comments/{id}", "POST /items/{item}/shares", "POST /items/{item}/shares/{id}/revoke", "POST /items/{item}/shares/{id}/advance",
		"GET /approvals", "POST /approvals", "POST /account/tokens", "POST /account/tokens/{id}/revoke",
		"GET /readers", "GET /readers/redirect", "POST /readers/redirect",
	},
	model.Publisher: {
		"POST /publish", "POST /schedules", "POST /schedules/{id}/cancel", "GET /releases/{number}/rollback",
		"POST /releases/{number}/rollback", "POST /releases/retry", "POST /schedules/retry", "POST /clock",
		"GET /enquiries", "POST /enquiries", "GET /enquiries.csv", "GET /enquiries/{id}", "GET /enquiries/erase", "POST /enquiries/erase", "POST /enquiries/collect",
	},
}

func leastRole(pattern string) model.Role {
	for role, patterns := range openTo {
		if slices.Contains(patterns, pattern) {
			return role
		}
	}
	return model.Admin
}

func needsSignIn(pattern string) bool { return slices.Contains(model.Roles(), leastRole(pattern)) }

var wildcard = regexp.MustCompile(`\{.*?\}`)

// try requests a route, with an empty form if it takes one.
func (b *browser) try(pattern string) answer { return b.tryWith(pattern, "999") }

// tryWith puts a value in place of each wildcard that has no usual one.
func (b *browser) tryWith(pattern, unusual string) answer {
	method, path, hasMethod := strings.Cut(pattern, " ")
	if !hasMethod {
		method, path = http.MethodPost, "/no-such-screen"
	}
	known := map[string]string{"{$}": "", "{item}": "company", "{number}": "1", "{path...}": "en/", "{name}": "base.css"}
	path = wildcard.ReplaceAllStringFunc(path, func(name string) string {
		if value, found := known[name]; found {
			return value
		}
		return unusual
	})
	return b.send(method, path, "application/x-www-form-urlencoded", nil)
}

func reads(pattern string) bool { return strings.HasPrefix(pattern, "GET ") }

func (a answer) sentToSignIn() bool {
	return strings.HasPrefix(a.header.Get("Location"), "/sign-in")
}

func TestEveryRouteIsClosedToWhoeverIsNotSignedIn(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	halfway := app.signIn(model.Admin)
	halfway.addAuthenticator()
	halfway.signInAs("admin@example.com", password).wantRedirect("/sign-in/code?next=%2F")
	script, forged := app.browser(), app.browser()
	script.header.Set("Accept", "application/json")
	forged.cookies["imprint-session"] = "made-up"

	written := app.watch()
	for _, pattern := range app.office.Patterns() {
		if leastRole(pattern) == anyone {
			got := app.browser().try(pattern)
			got.want(got.status < 500 && got.status != http.StatusForbidden, "it open")
			written()
			continue
		}
		if !needsSignIn(pattern) {
			continue
		}
		for _, visitor := range []*browser{app.browser(), forged, halfway} {
			got := visitor.try(pattern)
			got.want(got.sentToSignIn() && !written(), "the way to the sign-in, and nothing written")
		}
		script.try(pattern).wantStatus(http.StatusUnauthorized)
	}
}

func TestEveryRouteAsEachRole(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	patterns := app.office.Patterns()
	for _, listed := range slices.Concat(slices.Collect(maps.Values(openTo))...) {
		if !slices.Contains(patterns, listed) {
			t.Errorf("%s is no longer a route", listed)
		}
	}
	written := app.watch()
	for _, role := range model.Roles() {
		staff := app.signIn(role)
		for _, pattern := range patterns {
			least := leastRole(pattern)
			if !needsSignIn(pattern) || pattern == "POST /sign-out" {
				continue
			}
			written()
			got := staff.try(pattern)
			app.office.Wait()
			if role.Includes(least) {
				got.want(got.status < 500 && got.status != http.StatusForbidden && !got.sentToSignIn(), "it open to the %s", role)
				// The check of origins lets every GET through, so none may change anything.
				got.want(!reads(pattern) || !written(), "nothing written")
			} else {
				got.want(got.status == http.StatusForbidden && !written(), "it closed to the %s, and nothing written", role)
			}
			got.wantHeader("Content-Security-Policy", "default-src 'none'").wantHeader("X-Content-Type-Options", "nosniff")
		}
	}
}

// Each secret is also tried where the other belongs, and in every wildcard of every route.
func TestTokensAndShareLinksOpenTheirOwnRoutesAndNoOther(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Admin)
	program := staff.withToken("CI")
	token := strings.TrimPrefix(program.header.Get("Authorization"), "Bearer ")
	secret := path.Base(staff.share("about"))
	visitor, mistaken := app.browser(), app.browser()
	visitor.open("/shared/" + secret).wantStatus(http.StatusOK)
	mistaken.header.Set("Authorization", "Bearer "+secret)
	program.open("/drafts.json") // This notes its use.

	written := app.watch()
	for _, pattern := range app.office.Patterns() {
		switch leastRole(pattern) {
		case anyone:
			continue
		case bearer:
			got := program.try(pattern)
			got.want(got.status < 500 && got.status != http.StatusUnauthorized && got.status != http.StatusForbidden, "it open to a token")
			for _, other := range []*browser{staff, visitor, mistaken} {
				other.try(pattern).wantStatus(http.StatusUnauthorized).wantHeader("WWW-Authenticate", "Bearer")
			}
		case reader:
			got := visitor.tryWith(pattern, secret)
			got.want(got.status < 500 && got.status != http.StatusNotFound && !got.sentToSignIn(), "it open to the link")
			for _, other := range []*browser{staff, program} {
				other.tryWith(pattern, token).wantRefusal(http.StatusNotFound, "This link does not work")
			}
		default:
			program.try(pattern).wantRefusal(http.StatusUnauthorized, "A token works only on")
			for _, other := range []*browser{visitor, mistaken} {
				got := other.tryWith(pattern, secret)
				got.want(got.sentToSignIn(), "the way to the sign-in")
			}
		}
		if written() {
			t.Errorf("%s wrote something", pattern)
		}
	}
}

func TestEveryWriteFromAnotherOriginIsRefused(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Admin)
	written := app.watch()
	for _, header := range []http.Header{
		{"Sec-Fetch-Site": {"cross-site"}, "Origin": {"https://other.example"}},
		{"Sec-Fetch-Site": {"same-site"}, "Origin": {"http://localhost:8081"}}, // The public site.
		{"Origin": {"https://other.example"}},
		{"Origin": {"null"}},
	} {
		staff.header = header
		for _, pattern := range slices.DeleteFunc(app.office.Patterns(), reads) {
			if leastRole(pattern) == reader && header.Get("Origin") == "null" { // Its own page sends that, and no cookie counts there.
				continue
			}
			got := staff.try(pattern).wantRefusal(http.StatusForbidden, "came from another site")
			got.want(!written() && got.header.Get("Access-Control-Allow-Origin") == "", "nothing written or shared")
		}
	}
	staff.header = http.Header{"Sec-Fetch-Site": {"same-origin"}, "Origin": {app.AdminURL}}
	staff.save("company", "name", "Ours").wantDone()
}

func TestSensitiveChangesAskForThePasswordAgain(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Admin)
	app.wait(auth.ConfirmLimit)
	elsewhere := app.signIn(model.Admin)
	staff.wantSignedIn()

	written, sensitive := app.watch(), regexp.MustCompile(`^POST /(users|retired|account/(totp|passkeys|recovery-codes|tokens$))`)
	for _, pattern := range app.office.Patterns() {
		if sensitive.MatchString(pattern) {
			got := staff.try(pattern).wantText("Enter your password again")
			got.want(!written(), "nothing written")
		}
	}
	invite := []string{"email", "jan@example.com", "role", "admin", admin.ConfirmField}
	staff.post("/users", append(invite, otherPassword)...).wantRefusal(http.StatusUnprocessableEntity, "not your current password").
		wantText(`value="jan@example.com"`).wantNoText(otherPassword)
	elsewhere.open("/users").wantNoText("jan@example.com")
	staff.post("/users", append(invite, password)...).wantText("Send this link to jan@example.com")
	staff.post("/account/totp/new").wantNoText("Enter your password again")
}

func TestRequiredSecondFactorClosesAllButTheAccount(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	staff := app.signIn(model.Admin)
	staff.post("/users/second-factor", "required", "yes").wantDone()
	written := app.watch()
	for _, pattern := range app.office.Patterns() {
		if needsSignIn(pattern) && !strings.Contains(pattern, " /account") && pattern != "POST /sign-out" {
			got := staff.try(pattern).wantRedirect("/account")
			got.want(!written(), "nothing written")
		}
	}
	staff.open("/account").wantText("This site requires a second factor")
	staff.addAuthenticator()
	staff.open("/users").wantStatus(http.StatusOK)
	staff.post("/account/totp/remove").wantDone()
	staff.open("/users").wantRedirect("/account")
}
