package web

import (
	"maps"
	"net/http"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/views/admin"
)

// saveReview stores ticks and the note. The review's script sends each as it changes.
func (a *App) saveReview(r *request) error {
	rows, err := a.takeReview(r)
	if err == nil {
		err = a.readyWhatWasTicked(r, rows)
	}
	if err != nil {
		return r.reviewAgain(err)
	}
	if !r.wantsJSON() {
		return r.show(a.showReview)
	}
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	regions := map[string]templ.Component{"publish": admin.PublishButton()}
	for _, row := range rows {
		maps.Copy(regions, reviewedChange(r, state, row).Regions())
	}
	return r.sendRegions(autosaveAnswer{}, regions)
}

// reviewAgain has the review's script load the screen afresh, which then gives the reason.
func (r *request) reviewAgain(refusal error) error {
	if !r.wantsJSON() {
		return refusal
	}
	r.refuse(refusal)
	if r.status == http.StatusUnprocessableEntity {
		r.status = http.StatusConflict
		r.notify(r.notice)
	}
	return r.sendRefusal()
}
