package web

import (
	"net/http"
	"strconv"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/web/assistant"
)

func (a *App) mergeDrafts(r *request) error {
	dryRun, err := r.dryRun()
	if err != nil {
		return err
	}
	file, err := transfer.OpenContent(r.Body)
	if is[*http.MaxBytesError](err) {
		return uploadTooLarge(assistant.MaxMessageBytes)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	merged, err := a.desk.MergeDrafts(r.Context(), r.tokenActor, file, dryRun)
	if is[db.MovedOn](err) {
		return r.json(http.StatusConflict, failure{err.Error()})
	} else if err != nil {
		return err
	}
	return r.json(http.StatusOK, merged)
}

// dryRun refuses a misspelt parameter, which would otherwise write.
func (r *request) dryRun() (bool, error) {
	query := r.URL.Query()
	if r.URL.RawQuery == "" {
		return false, nil
	}
	dryRun, err := strconv.ParseBool(query.Get("dryRun"))
	if err != nil || len(query) > 1 || len(query["dryRun"]) > 1 {
		return false, model.Say("Nothing was changed. The only parameter is dryRun, which takes true or false.")
	}
	return dryRun, nil
}
