package db_test

import (
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

func (o *office) addUser(email string, role model.Role, passwordHash string) model.User {
	o.Helper()
	user, err := o.store.AddUser(o.Context(), model.CommandLine(), model.User{Email: email, Role: role, PasswordHash: passwordHash})
	o.ok(err)
	return user
}

// letIn gives a user a sign-in and a link, both under one token.
func (o *office) letIn(user model.User, token string, issuer model.Actor) {
	o.Helper()
	user, err := o.store.User(o.Context(), user.ID)
	o.ok(err)
	o.ok(o.store.AddSignIn(o.Context(), user, token, model.SignIn{Complete: true}, time.Time{}))
	o.ok(o.store.AddLink(o.Context(), issuer, db.Link{TokenHash: token, UserID: user.ID, ExpiresAt: o.clock().Add(time.Hour)}))
	_, err = o.store.LinkUser(o.Context(), token)
	o.ok(err)
}

func (o *office) wantShutOut(token string) {
	o.Helper()
	o.notFound(o.store.SignInByToken(o.Context(), token))
	o.notFound(o.store.LinkUser(o.Context(), token))
}

func TestLastAdminStays(t *testing.T) {
	o := newOffice(t)
	anna := o.addUser("anna@example.com", model.Admin, "hash")
	invited := o.addUser("jan@example.com", model.Admin, "") // Who cannot sign in yet does not count.
	o.refused(o.store.SetAccess(t.Context(), anna.Actor(""), anna.ID, model.Publisher, false), "last admin")
	o.refused(o.store.SetAccess(t.Context(), anna.Actor(""), anna.ID, model.Admin, true), "last admin")
	if kept, err := o.store.User(t.Context(), anna.ID); err != nil || kept.Role != model.Admin || kept.Disabled {
		t.Fatalf("got %+v, %v", kept, err)
	}
	o.ok(o.store.SetPassword(t.Context(), invited, "hash", ""))
	o.ok(o.store.SetAccess(t.Context(), anna.Actor(""), anna.ID, model.Editor, false))

	_, err := o.store.AddUser(t.Context(), model.CommandLine(), model.User{Email: "ANNA@example.com", Role: model.Admin})
	o.refused(err, "already has an account")
}

func TestLosingAccessEndsSignInsAndLinks(t *testing.T) {
	o := newOffice(t)
	admin, anna := o.addUser("admin@example.com", model.Admin, "hash"), o.addUser("anna@example.com", model.Admin, "hash")
	o.letIn(admin, "bystander", model.CommandLine())

	o.letIn(anna, "first", admin.Actor(""))
	o.ok(o.store.SetPassword(t.Context(), anna, "new hash", ""))
	o.wantShutOut("first")

	o.letIn(anna, "second", admin.Actor(""))
	o.ok(o.store.ResetUser(t.Context(), admin.Actor(""), anna, db.Link{TokenHash: "reset", UserID: anna.ID, ExpiresAt: o.clock().Add(time.Hour)}))
	o.wantShutOut("second")
	chosen := model.User{Language: model.Polish, PasswordHash: "hash"}
	_, err := o.store.UseLink(t.Context(), "reset", chosen, "")
	o.ok(err)
	o.notFound(o.store.UseLink(t.Context(), "reset", chosen, ""))

	o.letIn(anna, "third", admin.Actor(""))
	o.letIn(o.addUser("guest@example.com", model.Admin, ""), "given by anna", anna.Actor(""))
	o.ok(o.store.SetAccess(t.Context(), admin.Actor(""), anna.ID, model.Admin, true))
	o.wantShutOut("third")
	o.notFound(o.store.LinkUser(t.Context(), "given by anna"))

	_, err = o.store.LinkUser(t.Context(), "bystander")
	o.ok(err)
	o.wait(time.Hour)
	o.notFound(o.store.LinkUser(t.Context(), "bystander"))
}
