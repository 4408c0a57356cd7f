package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) tryNow(r *request) error {
	before, err := a.Store.LiveRelease(r.Context())
	if err != nil {
		return err
	}
	finished, err := a.briefly(a.Publisher.Tick)
	if !finished {
		return r.done(sayTryingNow(), "/")
	} else if err != nil {
		return r.notDone(sayStillFailing(), "/")
	}
	live, err := a.Store.LiveRelease(r.Context())
	if err != nil {
		return err
	} else if live.Row == before.Row {
		return r.redirect("/")
	}
	return r.done(model.Say("Release %d is live", live.Number), "/")
}
