package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) previewMove(r *request) error {
	site, err := a.oldSite(r)
	if err != nil {
		return err
	}
	run, progress := site.latest()
	if run == nil {
		return r.redirect(admin.OldSiteURL(r.PathValue("key")))
	}
	screen := admin.MovePreviewScreen{
		Name:     site.name,
		Key:      r.PathValue("key"),
		Running:  !run.isDone(),
		Progress: progress,
		Shown:    run.id,
	}
	switch {
	case screen.Running:
	case run.err != nil:
		screen.Failure = model.MessageOf(notImported(site.name, run.err))
	default:
		screen.Plan, screen.Diffs = run.plan, r.batchDiffs(run.state, run.plan.Batch)
	}
	return r.render(admin.MovePreview(screen))
}

// previewOrMove is where a refused move is shown: its preview, if there still is one.
func (a *App) previewOrMove(r *request) error {
	if site, err := a.oldSite(r); err == nil {
		if run, _ := site.latest(); run != nil {
			return a.previewMove(r)
		}
	}
	return a.showMove(r)
}
