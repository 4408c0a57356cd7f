package web

import "github.com/imprint-cms/imprint/views/admin"

func (a *App) showTransfer(r *request) error {
	imports, err := a.Store.Imports(r.Context())
	if err != nil {
		return err
	}
	return r.render(admin.Transfer(imports))
}
