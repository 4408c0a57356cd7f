package web

import (
	"io"

	"github.com/imprint-cms/imprint/db/transfer"
)

func (a *App) exportDrafts(r *request) error {
	content, err := a.exported(r)
	if err != nil {
		return err
	}
	return r.stream("drafts.json", "application/json", func(w io.Writer) error {
		return transfer.ExportText(w, content.Drafts, content.Bookmark)
	})
}
