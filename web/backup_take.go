package web

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

// takeBackup leaves it to the screen to say that a copy failed or is still on its way.
func (a *App) takeBackup(r *request) error {
	if state := a.Backups.State(); state.Taking || state.Copying {
		return model.Say("A backup is under way. Take another when it has finished.")
	}
	actor := r.actor()
	finished, err := a.briefly(func(ctx context.Context) error { return a.Backups.Take(ctx, actor) })
	switch {
	case !finished:
		return r.redirect("/backups")
	case a.Backups.State().Local.Failing():
		return model.Say("The last backup failed: %v", publish.Explain(err))
	}
	return r.done(model.Say("The backup is taken and verified."), "/backups")
}
