package web

import (
	"context"
	"crypto/sha256"
	"log/slog"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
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

	mu sync.Mutex
	// failed is the last job, if it did not finish.
	failed, latest *job
}

type job struct {
	key string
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

// jobWork is a publish or a rollback.
type jobWork func(context.Context, publish.Request) (publish.Result, error)

// start returns the job's key. A second click gets the first one's job, since a browser shows only its answer.
func (js *jobs) start(click [sha256.Size]byte, request publish.Request, work jobWork) string {
	js.mu.Lock()
	j := js.latest
	if !js.repeats(click) {
		j = &job{click: click, started: js.now(), done: make(chan struct{})}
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

func (js *jobs) run(j *job, request publish.Request, work jobWork) {
	request.Job = j.key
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
		js.failed = nil
		if j.err != nil {
			js.failed, js.latest = j, nil // The same form again is a retry.
			js.log.Warn("a publish did not finish", "by", request.Actor.Name, "error", j.err)
		}
	})
}

// failureSince says why the most recent job failed, for someone who closed its tab,
// unless a release has gone live since.
func (js *jobs) failureSince(live model.Release) model.Message {
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.failed == nil || live.Delivery.LiveAt.After(js.failed.started) {
		return model.Message{}
	}
	return publish.Explain(js.failed.err)
}

func jobURL(key string) string { return "/jobs/" + key }

func (a *App) startJob(r *request, request publish.Request, work jobWork) error {
	request.Actor = r.actor()
	return r.redirect(jobURL(a.jobs.start(r.click(), request, work)))
}

// briefWait is how long someone is kept waiting for work that then goes on without them.
const briefWait = 10 * time.Second

func sayTryingNow() model.Message {
	return model.Say("Imprint is trying now. Reload this page in a minute to see how it went.")
}

func sayStillFailing() model.Message {
	return model.Say("That did not work either. Imprint keeps trying.")
}

// briefly runs work apart from the request, and reports whether it finished in time.
func (a *App) briefly(work func(context.Context) error) (finished bool, err error) {
	done := make(chan error, 1)
	a.jobs.running.Go(func() { done <- work(a.jobs.ctx) })
	select {
	case err := <-done:
		return true, err
	case <-time.After(briefWait):
		return false, nil
	}
}
