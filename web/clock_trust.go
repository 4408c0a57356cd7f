package web

import (
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) trustClock(r *request) error {
	if shown := r.PostForm.Get(admin.ShownField); shown != a.Store.Now().UTC().Format(time.DateOnly) {
		return model.Say("The server's date has changed since you looked, so nothing was confirmed.")
	}
	if err := a.Publisher.TrustClock(r.Context(), r.actor()); err != nil {
		return err
	}
	return r.done(model.Say("The date is confirmed. What was waiting for it goes ahead."), "/")
}
