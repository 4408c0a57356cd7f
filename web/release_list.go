package web

import "github.com/imprint-cms/imprint/views/admin"

func (a *App) showReleases(r *request) error {
	offset, limit := r.window()
	releases, err := a.Store.Releases(r.Context(), offset, limit)
	if err != nil {
		return err
	}
	return r.render(admin.Releases(paged(r, releases)))
}
