package web

import (
	"crypto/rand"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *App) visitor(r *request) (auth.Visitor, error) {
	return a.accounts.Visitor(r.Context(), r.token())
}

// next is where a sign-in leads.
func (r *request) next() string { return localURL(r.Form.Get("next")) }

// switchTo gives the browser a new token, and ends the sign-in that it had.
func (a *App) switchTo(r *request, token string) error {
	if old, err := a.visitor(r); err == nil {
		if err := a.Store.EndSignIn(r.Context(), old.User.Actor(r.client().Address), old.SignIn.ID); err != nil {
			return err
		}
	}
	r.setToken(token)
	return nil
}

// welcome completes a sign-in.
func (a *App) welcome(r *request, user model.User, token string) error {
	if err := a.switchTo(r, token); err != nil {
		return err
	}
	r.markBrowser(user, rand.Text())
	return r.redirect(r.next())
}
