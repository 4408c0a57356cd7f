package web

import "net/http"

func (a *App) beginPasskeySignIn(r *request) error {
	ceremony, err := a.accounts.BeginPasskeySignIn(r.client())
	if err != nil {
		return err
	}
	return r.json(http.StatusOK, ceremony)
}

func (a *App) signInWithPasskey(r *request) error {
	key, answer := r.PostForm.Get("key"), []byte(r.PostForm.Get("answer"))
	token, user, err := a.accounts.SignInWithPasskey(r.Context(), r.client(), key, answer)
	if err != nil {
		return err
	}
	return a.welcome(r, user, token)
}
