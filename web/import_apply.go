package web

import (
	"cmp"
	"runtime"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) applyUpload(r *request) error {
	u, err := a.uploaded(r)
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(u) // Its pictures go from the disk when it does.
	// A script's form shows nothing, so it is held to the last preview.
	u.mu.Lock()
	shown := cmp.Or(r.PostForm.Get(admin.ShownField), u.previewed.shown(u.state))
	u.mu.Unlock()
	state, plan, err := a.preview(r, u)
	if err != nil {
		return err
	}
	if plan.shown(state) != shown {
		return draftsChangedMeanwhile()
	}
	overwrite := r.PostForm["overwrite"]
	if len(overwrite) > 0 {
		a.processing.Lock()
		plan, err = u.plan(r.Context(), state, overwrite)
		a.processing.Unlock()
		if err != nil {
			return err
		}
	}
	changed, err := a.Store.Import(r.Context(), r.actor(), u.name, plan.Batch)
	if err != nil {
		return err
	}
	a.uploads.Take(r.PathValue("key"))
	said := model.Say("Imported into the drafts: %d items changed.", changed)
	if leftAlone := len(plan.newer) - len(overwrite); leftAlone > 0 {
		said = model.Sentences(said, model.Say("Items whose newer work was left alone: %d.", leftAlone))
	}
	return r.done(said, "/transfer")
}

func draftsChangedMeanwhile() error {
	return model.Say("The drafts have changed since you looked, so nothing was done. This is what it would do now.")
}
