package web

import (
	"cmp"
	"runtime"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) applyMove(r *request) error {
	site, err := a.oldSite(r)
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(site) // Its pictures go from the disk when it does.
	run, _ := site.latest()
	if run == nil || !run.isDone() || run.err != nil || cmp.Or(r.PostForm.Get(admin.ShownField), run.id) != run.id {
		return model.Say("The choices have changed since you looked, so nothing was done. This is what it would do now.")
	}
	a.applying.Lock()
	defer a.applying.Unlock()
	state, err := a.Store.State(r.Context())
	if err != nil {
		return err
	}
	if !run.plan.Holds(run.state.Drafts, state.Drafts) {
		a.planMove(site, run.request)
		return draftsChangedMeanwhile()
	}
	changed, err := a.Store.MoveIn(r.Context(), r.actor(), site.name, run.plan.Batch, run.plan.Move)
	if err != nil {
		return err
	}
	a.oldSites.Take(r.PathValue("key"))
	_ = move.Fetch{DataDir: a.Store.Dir()}.Forget() // What stays only takes room.
	return r.done(model.Say("Imported into the drafts: %d items changed.", changed), admin.MoveURL)
}
