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

func (a *App) showUsers(r *request) error { return a.showUsersWithLink(r, "", "", 0) }

// showUsersWithLink answers the request that made a link, so that the link is never written down.
func (a *App) showUsersWithLink(r *request, link, email string, lifetime time.Duration) error {
	users, usersErr := a.Store.Users(r.Context())
	required, optionErr := a.Store.Option(r.Context(), db.SecondFactorRequired)
	if err := errors.Join(usersErr, optionErr); err != nil {
		return err
	}
	screen := admin.UsersScreen{Users: users, FactorRequired: required != "", SendsMail: a.Mailer != nil, Now: a.Store.Now()}
	if link != "" {
		r.PostForm = nil
		screen.Link, screen.LinkFor, screen.LinkHours = link, email, int(lifetime.Hours())
		// If it cannot be queued, the screen says to pass it on.
		screen.LinkMailed = a.Mailer != nil && a.Mailer.SendLink(r.Context(), link) == nil
	}
	return r.render(admin.Users(screen))
}

func (a *App) inviteUser(r *request) error {
	email := r.PostForm.Get("email")
	link, err := a.accounts.Invite(r.Context(), r.actor(), email, model.Role(r.PostForm.Get("role")))
	if err != nil {
		return err
	}
	return a.showUsersWithLink(r, link, email, auth.InvitationLifetime)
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
		return a.showUsersWithLink(r, link, user.Email, auth.LinkLifetime(user))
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
		return a.showUsersWithLink(r, link, email, auth.LinkLifetime(user))
	}
	return r.done(model.Say("They now sign in as %s.", email), "/users")
}

func (a *App) requireSecondFactor(r *request) error {
	if err := a.Store.RequireSecondFactor(r.Context(), r.actor(), r.PostForm.Has("required")); err != nil {
		return err
	}
	return r.done(model.Say("Saved"), "/users")
}
