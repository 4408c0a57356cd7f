package web

import (
	"io"
	"time"

	"github.com/imprint-cms/imprint/db/transfer"
)

func (a *App) exportContent(r *request) error {
	content, err := a.exported(r)
	if err != nil {
		return err
	}
	imageFile := func(hash string) ([]byte, error) { return a.Store.File(r.Context(), hash) }
	return r.stream(a.exportName("site", "json"), "application/json", func(w io.Writer) error {
		return transfer.ExportContentAt(w, content.Drafts, content.Bookmark, imageFile)
	})
}

func (a *App) exportArchive(r *request) error {
	archive, err := a.exported(r)
	if err != nil {
		return err
	}
	return r.stream(a.exportName("site", "zip"), "application/zip", func(w io.Writer) error {
		return transfer.ExportArchive(w, archive)
	})
}

// exported is what both forms of the content file are made from.
func (a *App) exported(r *request) (transfer.Archive, error) {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return transfer.Archive{}, err
	}
	bookmark, err := a.Store.Bookmark(r.Context(), state)
	open := func(hash string) (io.Reader, error) { return a.Store.OpenFile(r.Context(), hash) }
	return transfer.Archive{Drafts: state.Drafts, Bookmark: bookmark, At: a.Store.Now(), OpenFile: open}, err
}

func (a *App) exportName(stem, extension string) string {
	return stem + "-" + a.Store.Now().Format(time.DateOnly) + "." + extension
}
