package web

import "github.com/imprint-cms/imprint/views/admin"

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
