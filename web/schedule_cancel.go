package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) cancelSchedule(r *request) error {
	if err := a.Store.CancelSchedule(r.Context(), r.actor(), r.id("id")); err != nil {
		return err
	}
	return r.done(model.Say("The schedule is cancelled. Its changes stay in the drafts, marked as not ready."), "/")
}
