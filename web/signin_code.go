package web

import (
	"errors"
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

// halfway returns the visitor who has given a password and still owes a second factor.
func (a *App) halfway(r *request) (auth.Visitor, error) {
	visitor, err := a.visitor(r)
	if errors.Is(err, auth.ErrSignedOut) && r.token() != "" {
		minutes := int(auth.SecondFactorLimit.Minutes())
		late := model.Say("The code has to follow the password within %d minutes. Sign in again.", minutes)
		r.notify(admin.Notice{Text: late, Failed: true})
	}
	if errors.Is(err, auth.ErrSignedOut) || err == nil && visitor.SignIn.Complete {
		return visitor, errors.Join(r.redirect("/sign-in?next="+url.QueryEscape(r.next())), errAnswered)
	}
	return visitor, err
}

func (a *App) showSecondFactor(r *request) error {
	visitor, err := a.halfway(r)
	if err != nil {
		return err
	}
	screen := a.signInScreen(r)
	screen.Passkeys = screen.Passkeys && visitor.User.Passkeys > 0
	screen.NoApp, r.language = visitor.User.TOTPSecret == "", visitor.User.Language
	return r.render(admin.SecondFactor(screen))
}

func (a *App) finishSignIn(r *request) error {
	visitor, err := a.halfway(r)
	if err != nil {
		return err
	}
	token, err := a.accounts.FinishSignIn(r.Context(), visitor, r.client(), r.PostForm.Get("code"))
	if err != nil {
		return err
	}
	return a.welcome(r, visitor.User, token)
}
