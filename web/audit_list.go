package web

import (
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showAudit(r *request) error {
	offset, limit := r.window()
	events, err := a.events(r, offset, limit)
	if err != nil {
		return err
	}
	return r.render(admin.Audit(paged(r, events)))
}

func (a *App) events(r *request, offset, limit int) ([]model.Event, error) {
	state, err := a.Store.State(r.Context())
	if err != nil {
		return nil, err
	}
	zone := state.Zone()
	filter := db.EventFilter{Groups: strings.Fields(r.Form.Get("group")), Offset: offset, Limit: limit}
	if words := search.Parse(r.Form.Get("q")); len(words) > 0 {
		filter.Keep, err = r.eventsShowing(words)
		if err != nil {
			return nil, err
		}
	}
	if from, err := time.ParseInLocation(time.DateOnly, r.Form.Get("from"), zone); err == nil {
		filter.From = from
	}
	if to, err := time.ParseInLocation(time.DateOnly, r.Form.Get("to"), zone); err == nil {
		filter.Until = to.AddDate(0, 0, 1)
	}
	return a.Store.Events(r.Context(), filter)
}

// eventsShowing picks the events whose rows hold all the words, on the screen or in the CSV file.
func (r *request) eventsShowing(words search.Words) (func(model.Event) bool, error) {
	ctx, err := r.viewContext()
	// Most of a long log is the same few rows at other times.
	verdicts := map[[6]string]bool{}
	return func(e model.Event) bool {
		row := [6]string{e.Actor, e.Via, e.Address, string(e.Action), e.Subject, e.Detail}
		if _, known := verdicts[row]; !known {
			verdicts[row] = words.In(admin.EventWords(ctx, e) + " " + e.Actor + " " + e.Subject)
		}
		return verdicts[row]
	}, err
}
