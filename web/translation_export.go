package web

import (
	"bytes"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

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
