package web

import (
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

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
