package web

import (
	"strconv"

	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) addToken(r *request) error {
	days, err := strconv.Atoi(r.PostForm.Get("days"))
	if err != nil {
		return unreadableForm()
	}
	secret, err := a.accounts.AddToken(r.Context(), r.actor(), r.User, r.PostForm.Get(admin.TokenNameField), days)
	if err != nil {
		return err
	}
	return r.render(admin.NewToken(secret, a.AdminURL))
}
