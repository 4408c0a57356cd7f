package web

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showJob(r *request) error {
	screen, err := a.jobScreen(r, r.PathValue("key"))
	if err != nil {
		return err
	}
	return r.render(admin.Job(screen))
}

func (a *App) jobScreen(r *request, key string) (admin.JobScreen, error) {
	j, found := a.jobs.shelf.Get(key)
	if !found {
		return a.recordedOutcome(r, key)
	}
	select {
	case <-j.done:
	default:
		j.mu.Lock()
		defer j.mu.Unlock()
		return admin.JobScreen{
			Running: true,
			Stage:   j.progress.Stage.Label(),
			Done:    j.progress.Done,
			Total:   j.progress.Total,
		}, nil
	}
	if j.err == nil {
		return a.finishedJob(r, j.result)
	}
	// A switch whose answer was lost may have been found to have landed since.
	if release, err := a.Store.ReleaseOfJob(r.Context(), key); err == nil {
		return admin.JobScreen{Release: release}, nil
	}
	if screen, doubted := a.doubtedJob(r, key); doubted {
		return screen, nil
	}
	blocked, _ := errors.AsType[publish.Blocked](j.err)
	// A server that is stopping cuts its jobs short, and the next one knows how they ended.
	return admin.JobScreen{
		Running: a.jobs.ctx.Err() != nil, Stage: model.Say("Waiting for Imprint to restart"),
		Failure: publish.Explain(j.err), Problems: blocked.Problems, Retry: "/review",
	}, nil
}

// doubtedJob is for a job whose write of the pointer the store neither confirmed nor refused.
func (a *App) doubtedJob(r *request, key string) (screen admin.JobScreen, doubted bool) {
	doubt, err := a.Store.Doubt(r.Context())
	if doubt.Missed {
		screen = admin.JobScreen{Failure: doubtMessage(doubt), Retry: "/review"}
	} else {
		screen = admin.JobScreen{Running: true, Stage: doubtMessage(doubt)}
	}
	return screen, err == nil && doubt.Job == key
}

// recordedOutcome is for a job that a restart has made the server forget.
func (a *App) recordedOutcome(r *request, key string) (admin.JobScreen, error) {
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	landed, doubt := a.Publisher.HasLanded(ctx)
	release, err := a.Store.ReleaseOfJob(r.Context(), key)
	switch {
	case !errors.Is(err, db.ErrNotFound):
		return admin.JobScreen{Release: release}, err
	case landed || doubt != nil:
		stage := model.Say("Imprint has restarted, and is finding out whether this went live")
		return admin.JobScreen{Running: true, Stage: stage}, nil
	}
	if screen, doubted := a.doubtedJob(r, key); doubted {
		return screen, nil
	}
	return admin.JobScreen{Failure: model.Say("Imprint has restarted since. This made no release, and did not change the live site."), Retry: "/review"}, nil
}

func (a *App) finishedJob(r *request, result publish.Result) (admin.JobScreen, error) {
	// Read again, for the confirmation that comes later, and for a release that has replaced it.
	release, releaseErr := a.Store.Release(r.Context(), result.Release.Number)
	draft, draftErr := a.Publisher.Draft(r.Context())
	if err := errors.Join(releaseErr, draftErr); err != nil {
		return admin.JobScreen{}, err
	}
	screen := admin.JobScreen{
		Release:   release,
		Unchanged: result.Unchanged,
		Notes:     result.Notes,
		Paths:     worthSeeing(draft, result),
	}
	screen.Retired = slices.DeleteFunc(retired(draft.LiveLedger.Retired()), func(service admin.Retired) bool {
		return !slices.ContainsFunc(result.Changes, func(c model.Change) bool { return c.Item == service.Item })
	})
	return screen, nil
}

// worthSeeing picks a few changed addresses: those of the items that were published, or else any page or document.
func worthSeeing(draft *publish.Draft, result publish.Result) []string {
	const most = 8
	changed := slices.Concat(result.Difference.Added, result.Difference.Changed)
	var paths []string
	for _, lang := range model.Languages() {
		if home := draft.Site().Page(model.HomePage).Path[lang]; slices.Contains(result.Difference.Added, home) {
			paths = append(paths, home)
		}
	}
	for _, change := range result.Changes[:min(len(result.Changes), most)] {
		for _, path := range liveAddresses(draft, change.Item) {
			if slices.Contains(changed, path) && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) == 0 {
		paths = slices.DeleteFunc(changed, func(path string) bool {
			isPage := path != "/" && strings.HasSuffix(path, "/")
			return !isPage && path != api.VersionsPath && path != api.InstructionsPath && path != api.RobotsPath
		})
	}
	return paths[:min(len(paths), most)]
}
