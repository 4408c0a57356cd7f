package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) changePassword(r *request) error {
	current, next := r.PostForm.Get("current-password"), r.PostForm.Get("password")
	token, err := a.accounts.ChangePassword(r.Context(), r.User, r.client(), current, next)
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
