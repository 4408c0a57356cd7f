package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showBackups(r *request) error {
	screen := admin.BackupsScreen{Folder: a.Store.BackupDir(), Offsite: a.Backups.OffsiteName, Keep: a.Backups.Keep, Fault: a.Backups.Fault()}
	files, err := a.Backups.Files()
	if err != nil {
		screen.Fault = publish.Explain(err)
	}
	for _, file := range files {
		screen.Files = append(screen.Files, admin.Backup(file))
	}
	return r.render(admin.Backups(screen))
}

func (a *App) takeBackup(r *request) error {
	if err := a.Backups.Take(r.Context(), r.actor()); err != nil {
		return model.Say("The last backup failed: %v", publish.Explain(err))
	}
	return r.done(model.Say("The backup is taken and verified."), "/backups")
}
