package web

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showBackups(r *request) error {
	state := a.Backups.State()
	screen := admin.BackupsScreen{
		Folder: a.Store.BackupDir(), Offsite: a.Backups.OffsiteName, Keep: a.Backups.Keep,
		Fault: state.Local.Fault, Next: state.Local.Next, Copy: state.Offsite, Taking: state.Taking, Copying: state.Copying,
	}
	files, err := a.Backups.Files()
	if err != nil {
		screen.Fault = publish.Explain(err)
	}
	for _, file := range files {
		screen.Files = append(screen.Files, admin.Backup(file))
	}
	return r.render(admin.Backups(screen))
}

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
