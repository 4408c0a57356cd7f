package web

import (
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showBackups(r *request) error {
	state := a.Backups.State()
	screen := admin.BackupsScreen{
		Folder:  a.Store.BackupDir(),
		Offsite: a.Backups.OffsiteName,
		Keep:    a.Backups.Keep,
		Fault:   state.Local.Fault,
		Next:    state.Local.Next,
		Copy:    state.Offsite,
		Taking:  state.Taking,
		Copying: state.Copying,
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
