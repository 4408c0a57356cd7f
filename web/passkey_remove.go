package web

import (
	"errors"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

func (a *App) removePasskey(r *request) error {
	err := a.Store.RemovePasskey(r.Context(), r.actor(), r.id("id"))
	if errors.Is(err, db.ErrNotFound) {
		return r.done(model.Say("That passkey has been removed already."), "/account")
	} else if err != nil {
		return err
	}
	return a.factorRemoved(r)
}
