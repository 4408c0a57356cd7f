package web

import (
	"errors"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *App) showUsers(r *request) error { return a.showUsersWith(r, admin.UsersScreen{}) }

func (a *App) showUsersWith(r *request, screen admin.UsersScreen) error {
	users, usersErr := a.Store.Users(r.Context())
	required, optionErr := a.Store.Option(r.Context(), db.SecondFactorRequired)
	if err := errors.Join(usersErr, optionErr); err != nil {
		return err
	}
	screen.Users, screen.FactorRequired, screen.SendsMail, screen.Now = users, required != "", a.Mailer != nil, a.Store.Now()
	return r.render(admin.Users(screen))
}

// passOnLink mails a new link if it can, and shows it in answer to the request that made it, so that it is never written down.
func (a *App) passOnLink(r *request, link, email string, lifetime time.Duration) error {
	screen := admin.UsersScreen{Link: link, LinkFor: email, LinkHours: int(lifetime.Hours())}
	if a.Mailer != nil {
		err := a.Mailer.SendLink(r.Context(), link)
		if err != nil { // The screen then says to pass it on.
			a.Log.Error("cannot queue the mail of a link", "error", err)
		}
		screen.LinkMailed = err == nil
	}
	r.PostForm = nil
	return a.showUsersWith(r, screen)
}

func (a *App) inviteUser(r *request) error {
	email := r.PostForm.Get("email")
	link, err := a.accounts.Invite(r.Context(), r.actor(), email, model.Role(r.PostForm.Get("role")))
	if err != nil {
		return err
	}
	return a.passOnLink(r, link, email, auth.InvitationLifetime)
}

func (a *App) changeUser(r *request) error {
	user, err := a.Store.User(r.Context(), int64(r.number("id")))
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

func (a *App) requireSecondFactor(r *request) error {
	if err := a.Store.RequireSecondFactor(r.Context(), r.actor(), r.PostForm.Has("required")); err != nil {
		return err
	}
	return r.done(model.Say("Saved"), "/users")
}
