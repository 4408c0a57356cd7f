package web

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) events(r *request, offset, limit int) ([]model.Event, error) {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return nil, err
	}
	zone := state.Zone()
	filter := db.EventFilter{Groups: strings.Fields(r.Form.Get("group")), Text: strings.TrimSpace(r.Form.Get("q")), Offset: offset, Limit: limit}
	if from, err := time.ParseInLocation(time.DateOnly, r.Form.Get("from"), zone); err == nil {
		filter.From = from
	}
	if to, err := time.ParseInLocation(time.DateOnly, r.Form.Get("to"), zone); err == nil {
		filter.Until = to.AddDate(0, 0, 1)
	}
	return a.Store.Events(r.Context(), filter)
}

func (a *App) showAudit(r *request) error {
	offset, limit := r.window()
	events, err := a.events(r, offset, limit)
	if err != nil {
		return err
	}
	return r.render(admin.Audit(paged(r, events)))
}

func (a *App) exportAudit(r *request) error {
	events, err := a.events(r, 0, 0)
	if err != nil {
		return err
	}
	rows := [][]string{{"time", "actor", "address", "action", "subject", "detail"}}
	for _, e := range events {
		row := []string{e.At.Format(time.RFC3339), e.Actor, e.Address, string(e.Action), e.Subject, e.Detail}
		for i, cell := range row {
			row[i] = neverAFormula(cell)
		}
		rows = append(rows, row)
	}
	// The mark tells Excel that the file is UTF-8.
	out := bytes.NewBufferString("\ufeff")
	if err := csv.NewWriter(out).WriteAll(rows); err != nil {
		return err
	}
	return r.download("audit-log.csv", "text/csv; charset=utf-8", out.Bytes())
}

// formulaStart also matches where a spreadsheet that splits on semicolons, as Polish Excel does,
// or on tabs would start a new cell or row.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([ "]*[=+@-])`)

func neverAFormula(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
