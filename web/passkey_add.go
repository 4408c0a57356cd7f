package web

import (
	"net/http"

	"github.com/imprint-cms/imprint/views/admin"
)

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
	key, answer := r.PostForm.Get("key"), []byte(r.PostForm.Get("answer"))
	if err := a.accounts.AddPasskey(r.Context(), r.User, r.client(), name, key, answer); err != nil {
		return err
	}
	return a.factorAdded(r)
}
