package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showSetup(r *request) error {
	user, err := a.accounts.LinkUser(r.Context(), r.PathValue("token"))
	if err != nil {
		return err
	}
	if user.Joined {
		r.language = user.Language
	}
	return r.render(admin.Setup(user))
}

func (a *App) useLink(r *request) error {
	chosen := model.User{Email: r.PostForm.Get("email")}
	chosen.Name, chosen.Language = r.profile()
	user, err := a.accounts.UseLink(r.Context(), r.PathValue("token"), r.client(), chosen, r.PostForm.Get("password"))
	if err != nil {
		return err
	}
	token, err := a.accounts.Start(r.Context(), user, r.client(), !user.HasSecondFactor())
	if err != nil {
		return err
	}
	return a.welcome(r, user, token)
}
