package web

import (
	"net/http"
	"net/url"

	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) signInScreen(r *request) admin.SignInScreen {
	return admin.SignInScreen{Next: r.next(), Passkeys: a.accounts.PasskeysWork()}
}

func (a *App) showSignIn(r *request) error {
	screen := a.signInScreen(r)
	if visitor, err := a.visitor(r); err == nil && visitor.SignIn.Complete && r.Method == http.MethodGet {
		return r.redirect(screen.Next)
	}
	hasAdmin, err := a.Store.HasAdmin(r.Context())
	if err != nil {
		return err
	}
	screen.NoAdmin = !hasAdmin
	return r.render(admin.SignIn(screen))
}

func (a *App) signIn(r *request) error {
	token, user, err := a.accounts.SignIn(r.Context(), r.client(), r.PostForm.Get("email"), r.PostForm.Get("password"))
	if err != nil {
		return err
	}
	if !user.HasSecondFactor() {
		return a.welcome(r, user, token)
	}
	if err := a.switchTo(r, token); err != nil {
		return err
	}
	return r.redirect("/sign-in/code?next=" + url.QueryEscape(r.next()))
}
