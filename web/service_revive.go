package web

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// reviveService brings a retired service back with the next publish, whether it was hidden, deleted or rolled back.
func (a *App) reviveService(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	if id.Kind() != model.KindService {
		return db.ErrNotFound
	}
	if err := a.Store.Revive(r.Context(), r.actor(), r.seenDraft(id)); err != nil {
		return err
	}
	return a.doneWith(r, id, model.Say("Restored as the draft."), admin.ItemURL(id))
}
