package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *App) changeUser(r *request) error {
	user, err := a.Store.User(r.Context(), r.id("id"))
	if err != nil {
		return err
	}
	switch verb, role := r.PathValue("verb"), model.Role(r.PostForm.Get("role")); {
	case verb == "reset" && user.ID != r.User.ID:
		link, err := a.accounts.Reset(r.Context(), r.actor(), user)
		if err != nil {
			return err
		}
		return a.passOnLink(r, link, user.Email, auth.LinkLifetime(user))
	case verb == "address":
		return a.changeAddress(r, user)
	case verb == "role" && slices.Contains(model.Roles(), role):
		user.Role = role
	case verb == "disable" || verb == "enable":
		user.Disabled = verb == "disable"
	default:
		return db.ErrNotFound
	}
	if err := a.Store.SetAccess(r.Context(), r.actor(), user.ID, user.Role, user.Disabled); err != nil {
		return err
	}
	next := "/users"
	if user.ID == r.User.ID && user.Role != model.Admin {
		next = "/"
	}
	return r.done(model.Say("The account of %s is changed.", user.Email), next)
}

func (a *App) changeAddress(r *request, user model.User) error {
	email := r.PostForm.Get("address")
	link, err := a.accounts.ChangeEmail(r.Context(), r.actor(), user, email)
	if err != nil {
		return err
	}
	if link != "" {
		return a.passOnLink(r, link, email, auth.LinkLifetime(user))
	}
	return r.done(model.Say("They now sign in as %s.", email), "/users")
}
