package web

import (
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *App) inviteUser(r *request) error {
	email := r.PostForm.Get("email")
	link, err := a.accounts.Invite(r.Context(), r.actor(), email, model.Role(r.PostForm.Get("role")))
	if err != nil {
		return err
	}
	return a.passOnLink(r, link, email, auth.InvitationLifetime)
}

// passOnLink mails a new link if it can.
// It shows it in answer to the request that made it, so that it is never written down.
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
