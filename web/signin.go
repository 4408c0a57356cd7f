package web

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *App) visitor(r *request) (auth.Visitor, error) {
	return a.accounts.Visitor(r.Context(), r.token())
}

func (a *App) signInScreen(r *request) admin.SignInScreen {
	return admin.SignInScreen{Next: localURL(r.Form.Get("next")), Passkeys: a.accounts.PasskeysWork()}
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
	return r.redirect(localURL(r.Form.Get("next")))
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
	return r.redirect("/sign-in/code?next=" + url.QueryEscape(localURL(r.Form.Get("next"))))
}

// halfway returns the visitor who has given a password and still owes a second factor.
func (a *App) halfway(r *request) (auth.Visitor, error) {
	visitor, err := a.visitor(r)
	if errors.Is(err, auth.ErrSignedOut) && r.token() != "" {
		late := model.Say("The code has to follow the password within %d minutes. Sign in again.", int(auth.SecondFactorLimit.Minutes()))
		r.notify(admin.Notice{Text: late, Failed: true})
	}
	if errors.Is(err, auth.ErrSignedOut) || err == nil && visitor.SignIn.Complete {
		return visitor, errors.Join(r.redirect("/sign-in?next="+url.QueryEscape(localURL(r.Form.Get("next")))), errAnswered)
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

func (a *App) beginPasskeySignIn(r *request) error {
	ceremony, err := a.accounts.BeginPasskeySignIn(r.client())
	if err != nil {
		return err
	}
	return r.json(http.StatusOK, ceremony)
}

func (a *App) signInWithPasskey(r *request) error {
	token, user, err := a.accounts.SignInWithPasskey(r.Context(), r.client(), r.PostForm.Get("key"), []byte(r.PostForm.Get("answer")))
	if err != nil {
		return err
	}
	return a.welcome(r, user, token)
}

func (a *App) signOut(r *request) error {
	r.setCookie(sessionCookie, nil, 0) // Even when the database cannot be written to.
	if err := a.Store.EndSignIn(r.Context(), r.actor(), r.SignIn.ID); err != nil {
		return err
	}
	return r.done(model.Say("You are signed out."), "/sign-in")
}

func (a *App) showSetup(r *request) error {
	user, err := a.accounts.LinkUser(r.Context(), r.PathValue("token"))
	if err != nil {
		return err
	}
	if user.Joined {
		r.language = user.Language
	}
	return r.render(admin.Setup(user))
}

// profile reads the name and the language that users choose for themselves.
func (r *request) profile() (string, model.Lang) {
	const maxNameRunes = 100
	name, language := []rune((&model.Field{}).Tidy(r.PostForm.Get("name"))), model.Lang(r.PostForm.Get("language"))
	if !slices.Contains(model.Languages(), language) {
		language = r.locale().Lang
	}
	return string(name[:min(len(name), maxNameRunes)]), language
}

func (a *App) useLink(r *request) error {
	chosen := model.User{Email: r.PostForm.Get("email")}
	chosen.Name, chosen.Language = r.profile()
	user, err := a.accounts.UseLink(r.Context(), r.PathValue("token"), r.client(), chosen, r.PostForm.Get("password"))
	if err != nil {
		return err
	}
	token, err := a.accounts.Start(r.Context(), user, r.client(), !user.HasSecondFactor())
	if err != nil {
		return err
	}
	return a.welcome(r, user, token)
}
