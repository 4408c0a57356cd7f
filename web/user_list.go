package web

import (
	"errors"

	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showUsers(r *request) error { return a.showUsersWith(r, admin.UsersScreen{}) }

func (a *App) showUsersWith(r *request, screen admin.UsersScreen) error {
	users, usersErr := a.Store.Users(r.Context())
	required, optionErr := a.accounts.FactorRequired(r.Context())
	if err := errors.Join(usersErr, optionErr); err != nil {
		return err
	}
	screen.Users, screen.FactorRequired, screen.SendsMail, screen.Now = users, required, a.Mailer != nil, a.Store.Now()
	return r.render(admin.Users(screen))
}
