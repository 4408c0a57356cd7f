package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) useStarter(r *request) error {
	if err := a.Store.UseStarter(r.Context(), r.actor()); err != nil {
		return err
	}
	return r.done(model.Say("The starter content is in the drafts. Make it your own."), "/")
}
