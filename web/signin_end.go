package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) signOut(r *request) error {
	r.setCookie(sessionCookie, nil, 0) // Even when the database cannot be written to.
	if err := a.Store.EndSignIn(r.Context(), r.actor(), r.SignIn.ID); err != nil {
		return err
	}
	return r.done(model.Say("You are signed out."), "/sign-in")
}

func (a *App) endSignIn(r *request) error {
	if err := a.Store.EndSignIn(r.Context(), r.actor(), r.id("id")); err != nil {
		return err
	}
	return r.done(model.Say("That sign-in has ended."), "/account")
}
