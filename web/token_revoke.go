package web

import (
	"errors"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

func (a *App) revokeToken(r *request) error {
	err := a.Store.RevokeToken(r.Context(), r.actor(), r.id("id"))
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return err
	}
	return r.done(model.Say("That token no longer works."), "/account")
}
