package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) collectNow(r *request) error {
	if a.Collector == nil {
		return r.notDone(sayNoInbox(), admin.EnquiriesURL)
	}
	switch finished, err := a.briefly(a.Collector.Collect); {
	case !finished:
		return r.done(sayTryingNow(), admin.EnquiriesURL)
	case err != nil:
		return r.notDone(sayStillFailing(), admin.EnquiriesURL)
	}
	return r.done(model.Say("All that has arrived is here."), admin.EnquiriesURL)
}

func sayNoInbox() model.Message {
	return model.Say("This server has no inbox. Start it with --inbox.")
}
