package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) requireSecondFactor(r *request) error {
	if err := a.Store.RequireSecondFactor(r.Context(), r.actor(), r.PostForm.Has("required")); err != nil {
		return err
	}
	return r.done(model.Say("Saved"), "/users")
}
