package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// compareRevisions compares with the entry before it when it is given only one revision.
func (a *App) compareRevisions(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	fromID, toID := revisionIn(r.Form, "from"), revisionIn(r.Form, "to")
	if !r.Form.Has("from") {
		history, err := a.Store.History(r.Context(), id)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(history, func(e model.HistoryEntry) bool { return e.Revision < toID }); i >= 0 {
			fromID = history[i].Revision
		}
	}
	from, fromErr := a.Store.Revision(r.Context(), id, fromID)
	to, toErr := a.Store.Revision(r.Context(), id, toID)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	return r.render(admin.Comparison(from, to))
}
