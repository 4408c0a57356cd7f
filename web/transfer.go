package web

import (
	"bytes"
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

func (a *App) exportContent(r *request) error {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	bookmark, err := a.Store.Bookmark(r.Context(), state)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	imageFile := func(hash string) ([]byte, error) { return a.Store.File(r.Context(), hash) }
	if err := transfer.ExportContentAt(&out, state.Drafts, bookmark, imageFile); err != nil {
		return err
	}
	return r.download(a.exportName("site", "json"), "application/json", out.Bytes())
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
