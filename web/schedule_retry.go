package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) tryNow(r *request) error {
	before, err := a.Store.LiveRelease(r.Context())
	if err != nil {
		return err
	}
	finished, err := a.briefly(a.Publisher.Tick)
	if !finished {
		return r.done(model.Say("Imprint is trying now. Reload this page in a minute to see how it went."), "/")
	} else if err != nil {
		return r.notDone(model.Say("That did not work either. Imprint keeps trying."), "/")
	}
	live, err := a.Store.LiveRelease(r.Context())
	if err != nil {
		return err
	} else if live.Row == before.Row {
		return r.redirect("/")
	}
	return r.done(model.Say("Release %d is live", live.Number), "/")
}
