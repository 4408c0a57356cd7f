package web

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showTransfer(r *request) error {
	imports, err := a.Store.Imports(r.Context())
	if err != nil {
		return err
	}
	return r.render(admin.Transfer(imports))
}

func (a *App) exportName(stem, extension string) string {
	return stem + "-" + a.Store.Now().Format(time.DateOnly) + "." + extension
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

func (a *App) exportArchive(r *request) error {
	archive, err := a.exported(r)
	if err != nil {
		return err
	}
	return r.stream(a.exportName("site", "zip"), "application/zip", func(w io.Writer) error { return transfer.ExportArchive(w, archive) })
}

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

func (a *App) exportTranslations(r *request) error {
	extension, target, _ := strings.Cut(r.Form.Get("format"), " ")
	name := a.exportName("translations", extension)
	format, err := transfer.FormatOf(name)
	if err != nil {
		return err
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	options := transfer.ExportOptions{OnlyNeeded: r.Form.Has("needed"), Speaker: r.locale()}
	if target == string(model.English) {
		options.Target = model.English
	}
	var out bytes.Buffer
	if err := transfer.ExportTranslations(&out, state.Drafts, format, options); err != nil {
		return err
	}
	return r.download(name, format.MediaType(), out.Bytes())
}
