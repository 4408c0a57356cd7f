package web

import (
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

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

func (a *App) factorRemoved(r *request) error {
	user, userErr := a.Store.User(r.Context(), r.User.ID)
	required, optionErr := a.accounts.FactorRequired(r.Context())
	if err := errors.Join(userErr, optionErr); err != nil {
		return err
	}
	said := model.Say("The second factor is removed.")
	if !user.HasSecondFactor() && required {
		said = model.Say("Your last second factor is removed, and your recovery codes no longer work.")
	} else if !user.HasSecondFactor() {
		said = model.Say("Your last second factor is removed, and your recovery codes no longer work. Your password alone now signs you in.")
	}
	return r.done(said, "/account")
}
