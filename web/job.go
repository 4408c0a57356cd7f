package web

import (
	"context"
	"crypto/sha256"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/shelf"
)

// quickJob is how long a request waits for its job, so that a small site goes straight to the result.
const quickJob = 700 * time.Millisecond

// jobs runs publishes apart from the requests that started them, so that closing a tab stops nothing.
type jobs struct {
	ctx     context.Context
	log     *slog.Logger
	now     func() time.Time
	shelf   *shelf.Shelf[*job]
	running sync.WaitGroup

	mu      sync.Mutex
	failure model.Message
	latest  *job
}

type job struct {
	key, note string
	// click stands for the form that started it, and who sent it.
	click   [sha256.Size]byte
	started time.Time

	done chan struct{}
	// result and err are set before done is closed.
	result publish.Result
	err    error

	mu       sync.Mutex
	progress publish.Progress
}

// start returns the job's key. A second click gets the first one's job, since a browser shows only its answer.
func (js *jobs) start(click [sha256.Size]byte, request publish.Request, work func(context.Context, publish.Request) (publish.Result, error)) string {
	js.mu.Lock()
	j := js.latest
	if !js.repeats(click) {
		j = &job{note: request.Note, click: click, started: js.now(), done: make(chan struct{})}
		j.key, js.latest = js.shelf.Put(j), j
		js.run(j, request, work)
	}
	js.mu.Unlock()
	select {
	case <-j.done:
	case <-time.After(quickJob):
	}
	return j.key
}

// repeats reports whether the latest job has just been started by the same form. The caller holds the lock.
func (js *jobs) repeats(click [sha256.Size]byte) bool {
	return js.latest != nil && js.latest.click == click && js.now().Sub(js.latest.started) < doubleClick
}

// justStarted returns the key of the job that a form has just started, or "".
func (js *jobs) justStarted(click [sha256.Size]byte) string {
	js.mu.Lock()
	defer js.mu.Unlock()
	if !js.repeats(click) {
		return ""
	}
	return js.latest.key
}

func (js *jobs) run(j *job, request publish.Request, work func(context.Context, publish.Request) (publish.Result, error)) {
	request.Progress = func(progress publish.Progress) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.progress = progress
	}
	js.running.Go(func() {
		defer close(j.done)
		j.result, j.err = work(js.ctx, request)
		js.mu.Lock()
		defer js.mu.Unlock()
		if js.failure = (model.Message{}); j.err != nil {
			js.failure, js.latest = publish.Explain(j.err), nil // The same form again is a retry.
			js.log.Warn("a publish did not finish", "by", request.Actor.Name, "error", j.err)
		}
	})
}

// lastFailure says why the most recent job failed, for someone who closed its tab.
func (js *jobs) lastFailure() model.Message {
	js.mu.Lock()
	defer js.mu.Unlock()
	return js.failure
}

func (a *App) showJob(r *request) error {
	j, found := a.jobs.shelf.Get(r.PathValue("key"))
	if !found { // The server has restarted, and the list of releases tells what happened.
		return r.redirect("/releases")
	}
	select {
	case <-j.done:
	default:
		j.mu.Lock()
		progress := j.progress
		j.mu.Unlock()
		return r.render(admin.Job(admin.JobScreen{Running: true, Stage: progress.Stage.Label(), Done: progress.Done, Total: progress.Total}))
	}
	if j.err != nil {
		blocked, _ := errors.AsType[publish.Blocked](j.err)
		return r.render(admin.Job(admin.JobScreen{Failure: publish.Explain(j.err), Problems: blocked.Problems, Retry: "/review?after=" + j.key}))
	}
	// Read again, for the confirmation that comes later.
	release, err := a.Store.Release(r.Context(), j.result.Release.Number)
	if err != nil {
		return err
	}
	if !release.Live {
		return r.redirect("/releases")
	}
	paths, err := a.worthSeeing(r, j.result)
	if err != nil {
		return err
	}
	return r.render(admin.Job(admin.JobScreen{Release: release, Unchanged: j.result.Unchanged, Notes: j.result.Notes, Paths: paths}))
}

// worthSeeing picks a few changed addresses: those of the items that were published, or else any page or document.
func (a *App) worthSeeing(r *request, result publish.Result) ([]string, error) {
	const most = 8
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return nil, err
	}
	changed := slices.Concat(result.Difference.Added, result.Difference.Changed)
	var paths []string
	for _, change := range result.Changes[:min(len(result.Changes), most)] {
		paths = append(paths, slices.DeleteFunc(liveAddresses(draft, change.Item), func(path string) bool { return !slices.Contains(changed, path) })...)
	}
	if len(paths) == 0 {
		paths = slices.DeleteFunc(changed, func(path string) bool {
			return (path == "/" || !strings.HasSuffix(path, "/")) && path != api.VersionsPath && path != api.InstructionsPath && path != api.RobotsPath
		})
	}
	return paths[:min(len(paths), most)], nil
}
