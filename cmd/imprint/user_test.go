package main

import (
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// userRow is a user's line in `user list`, with single spaces.
func (s *shell) userRow(email string) string {
	s.t.Helper()
	return strings.Join(strings.Fields(regexp.MustCompile(regexp.QuoteMeta(email)+`.*`).FindString(s.ok("user", "list"))), " ")
}

func linkIn(output string) string { return regexp.MustCompile(`http\S+`).FindString(output) }

func TestUsersAreAddedDisabledAndEnabledWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	o := newShell(t).addAdmin().openOffice().signIn()
	wantText(t, o.exits(1, "user", "disable", adminEmail), "admin")
	wantText(t, o.exits(1, "user", "add", "ANNA@example.com", "--role", "editor"), "already")
	wantText(t, o.exits(1, "user", "reset", "nobody@example.com"), "there is no user nobody@example.com")
	wantText(t, o.exits(2, "user", "add", "jan@example.com", "--role", "owner"), "editor")

	link := linkIn(o.ok("user", "add", "jan@example.com", "--role", "admin"))
	wantText(t, link, o.origin) // The server's address is remembered.
	wantText(t, o.userRow("jan@example.com"), "admin invited no")
	wantText(t, ask(t, http.MethodGet, link).body, "jan@example.com")
	o.ok("user", "disable", "jan@example.com")
	wantText(t, o.userRow("jan@example.com"), "disabled")
	wantText(t, o.exits(1, "user", "reset", "jan@example.com"), "Enable the account first")
	o.ok("user", "enable", "Jan@Example.com")
	wantNoText(t, ask(t, http.MethodGet, link).body, "jan@example.com")

	_, _, err := o.visit(strings.TrimPrefix(linkIn(o.ok("user", "reset", "jan@example.com")), o.origin), url.Values{"password": {"quite another phrase"}})
	o.must(err)
	wantText(t, o.screen("/account"), "jan@example.com")
	o.ok("user", "disable", "jan@example.com")
	o.ok("user", "enable", "jan@example.com")
	wantText(t, o.userRow("jan@example.com"), "admin active no")
	if o.signedIn() {
		t.Error("a sign-in outlived the disabling")
	}
}

func TestResetLetsALockedOutAdminBackIn(t *testing.T) {
	t.Parallel()
	o := newShell(t).addAdmin().openOffice().signIn()
	store, err := db.Open(t.Context(), filepath.Join(o.dir, "data"), db.Options{})
	o.must(err)
	user, err := store.UserByEmail(t.Context(), adminEmail)
	o.must(err)
	o.must(store.SetTOTP(t.Context(), user.Actor(""), "JBSWY3DPEHPK3PXP", 1))
	o.must(store.AddPasskey(t.Context(), user.Actor(""), model.Passkey{Name: "Lost phone", Credential: []byte("{}")}))
	o.must(store.Close())
	wantText(t, o.userRow(adminEmail), "admin active yes")

	link := strings.TrimPrefix(linkIn(o.ok("user", "reset", adminEmail)), o.origin)
	wantText(t, o.userRow(adminEmail), "admin reset no")
	if o.signedIn() {
		t.Error("a sign-in outlived the reset")
	}
	_, _, err = o.visit(link, url.Values{"password": {"quite another phrase"}})
	o.must(err)
	account := o.screen("/account")
	wantText(t, account, adminEmail)
	wantNoText(t, account, "Lost phone")
	wantText(t, o.screen("/audit"), "command line")
}
