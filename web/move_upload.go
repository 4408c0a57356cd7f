package web

import (
	"runtime"

	"github.com/imprint-cms/imprint/db/transfer/move"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) uploadOldSite(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	file, err := files[0].Open()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	a.processing.Lock()
	defer a.processing.Unlock()
	source, err := move.Receive(files[0].Filename, file, a.Store.Now())
	if err != nil {
		return notImported(files[0].Filename, err)
	}
	site := &oldSite{userID: r.User.ID, name: files[0].Filename, source: source}
	// A move ends in many ways, and a request may still be using it then.
	runtime.AddCleanup(site, func(source *move.Source) { _ = source.Close() }, source)
	return r.redirect(admin.OldSiteURL(a.oldSites.PutFor(r.User.Email, 1, site)))
}
