package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func sendToBin(r *request) error { return r.done(model.Say("That item is in the bin."), "/bin") }

func (a *App) showBin(r *request) error {
	offset, limit := r.window()
	binned, err := a.Store.Bin(r.Context(), offset, limit)
	if err != nil {
		return err
	}
	rows := make([]admin.Binned, len(binned))
	for i, each := range binned {
		rows[i] = admin.Binned(each)
	}
	return r.render(admin.Bin(paged(r, rows)))
}
