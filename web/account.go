package web

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

func (a *App) showAccount(r *request) error {
	signIns, signInsErr := a.accounts.SignIns(r.Context(), r.User)
	passkeys, passkeysErr := a.Store.Passkeys(r.Context(), r.User.ID)
	mustEnrol, enrolErr := a.mustEnrol(r)
	tokens, tokensErr := a.Store.Tokens(r.Context(), r.User.ID)
	if err := errors.Join(signInsErr, passkeysErr, enrolErr, tokensErr); err != nil {
		return err
	}
	screen := admin.AccountScreen{
		SignIns: signIns, ThisSignIn: r.SignIn.ID, Passkeys: passkeys, PasskeysWork: a.accounts.PasskeysWork(), MustEnrol: mustEnrol,
		SendsMail: a.Mailer != nil, Tokens: tokens, Now: a.Store.Now(),
	}
	kept, err := a.Store.KeptTexts(r.Context(), r.User.ID)
	if err != nil {
		return err
	}
	if len(kept) > 0 {
		screen.Unsaved = admin.KeptURL(kept[0])
	}
	return r.render(admin.Account(screen))
}

func (a *App) saveProfile(r *request) error {
	name, language := r.profile()
	if err := a.Store.SetProfile(r.Context(), r.actor(), cmp.Or(name, r.User.Name), language); err != nil {
		return err
	}
	r.User.Language = language
	r.markBrowser(r.User, cmp.Or(r.client().Mark, rand.Text()))
	return r.done(model.Say("Your profile is saved."), "/account")
}

func (a *App) chooseWritingMode(r *request) error {
	if err := a.Store.SetWritesMarkdown(r.Context(), r.User.ID, r.PostForm.Get("mode") == admin.MarkdownMode); err != nil {
		return err
	}
	if r.wantsJSON() {
		return r.json(http.StatusOK, struct{}{})
	}
	return r.done(model.Say("Your profile is saved."), "/account")
}

func (a *App) changePassword(r *request) error {
	token, err := a.accounts.ChangePassword(r.Context(), r.User, r.client(), r.PostForm.Get("current-password"), r.PostForm.Get("password"))
	if err != nil {
		return err
	}
	r.setToken(token)
	said := model.Say("Your password is changed, and your other sign-ins have ended.")
	if tokens, _ := a.Store.Tokens(r.Context(), r.User.ID); len(tokens) > 0 { // The screen lists them anyway.
		said = model.Sentences(said, model.Say("Your tokens still work. Revoke any that you do not know."))
	}
	return r.done(said, "/account")
}

func (a *App) endSignIn(r *request) error {
	if err := a.Store.EndSignIn(r.Context(), r.actor(), int64(r.number("id"))); err != nil {
		return err
	}
	return r.done(model.Say("That sign-in has ended."), "/account")
}

func (a *App) showNewTOTP(r *request) error {
	enrolment, err := auth.Enrol(r.User, r.PostForm.Get("secret"))
	if err != nil {
		return err
	}
	return r.render(admin.NewTOTP(enrolment.Secret, enrolment.QRCode))
}

func (a *App) addTOTP(r *request) error {
	if err := a.accounts.AddTOTP(r.Context(), r.actor(), r.PostForm.Get("secret"), r.PostForm.Get("code")); err != nil {
		return err
	}
	return a.factorAdded(r)
}

// factorAdded makes sure that nobody has a second factor without a way to recover from losing it,
// or stays signed in by the password alone.
func (a *App) factorAdded(r *request) error {
	if !r.User.HasSecondFactor() {
		if err := a.Store.EndOtherSignIns(r.Context(), r.SignIn); err != nil {
			return err
		}
	}
	if r.User.RecoveryCodes == 0 {
		return a.makeRecoveryCodes(r)
	}
	return r.done(model.Say("The second factor is added."), "/account")
}

func (a *App) makeRecoveryCodes(r *request) error {
	user, err := a.Store.User(r.Context(), r.User.ID)
	if err != nil {
		return err
	}
	if !user.HasSecondFactor() {
		return r.redirect("/account")
	}
	codes, err := a.accounts.NewRecoveryCodes(r.Context(), r.actor())
	if err != nil {
		return err
	}
	return r.render(admin.RecoveryCodes(codes))
}

func (a *App) removeTOTP(r *request) error {
	if err := a.Store.SetTOTP(r.Context(), r.actor(), "", 0); err != nil {
		return err
	}
	return a.factorRemoved(r)
}

func (a *App) factorRemoved(r *request) error {
	user, userErr := a.Store.User(r.Context(), r.User.ID)
	required, optionErr := a.Store.Option(r.Context(), db.SecondFactorRequired)
	if err := errors.Join(userErr, optionErr); err != nil {
		return err
	}
	said := model.Say("The second factor is removed.")
	if !user.HasSecondFactor() && required != "" {
		said = model.Say("Your last second factor is removed, and your recovery codes no longer work.")
	} else if !user.HasSecondFactor() {
		said = model.Say("Your last second factor is removed, and your recovery codes no longer work. Your password alone now signs you in.")
	}
	return r.done(said, "/account")
}

func (a *App) showNewPasskey(r *request) error { return r.render(admin.NewPasskey()) }

func (a *App) beginPasskey(r *request) error {
	ceremony, err := a.accounts.BeginPasskey(r.Context(), r.User)
	if err != nil {
		return err
	}
	return r.json(http.StatusOK, ceremony)
}

func (a *App) addPasskey(r *request) error {
	name, _ := r.profile()
	if err := a.accounts.AddPasskey(r.Context(), r.User, r.client(), name, r.PostForm.Get("key"), []byte(r.PostForm.Get("answer"))); err != nil {
		return err
	}
	return a.factorAdded(r)
}

func (a *App) removePasskey(r *request) error {
	err := a.Store.RemovePasskey(r.Context(), r.actor(), int64(r.number("id")))
	if errors.Is(err, db.ErrNotFound) {
		return r.done(model.Say("That passkey has been removed already."), "/account")
	} else if err != nil {
		return err
	}
	return a.factorRemoved(r)
}
