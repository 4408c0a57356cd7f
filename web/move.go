package web

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
)

// oldSite is an uploaded site, from the choice of its sections until it is moved in.
type oldSite struct {
	userID int64
	name   string
	source *move.Source

	mu  sync.Mutex
	run *moveRun
}

// moveRun makes one plan apart from any request, since pictures and downloads can take minutes.
type moveRun struct {
	id      string
	request move.Request
	cancel  context.CancelFunc
	done    chan struct{}
	// progress is guarded by the site's lock. The rest is set before done is closed.
	progress move.Progress
	state    *model.State
	plan     move.Plan
	err      error
}

func (s *oldSite) latest() (*moveRun, move.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.run == nil {
		return nil, move.Progress{}
	}
	return s.run, s.run.progress
}

func (run *moveRun) isDone() bool {
	select {
	case <-run.done:
		return true
	default:
		return false
	}
}

func (a *App) oldSite(r *request) (*oldSite, error) {
	site, found := a.oldSites.Get(r.PathValue("key"))
	if !found || site.userID != r.User.ID {
		return nil, uploadIsGone()
	}
	return site, nil
}

// planMove takes the place of the site's run so far, and waits a moment for a small site.
func (a *App) planMove(site *oldSite, wanted move.Request) {
	ctx, cancel := context.WithCancel(a.jobs.ctx)
	run := &moveRun{id: rand.Text(), request: wanted, cancel: cancel, done: make(chan struct{})}
	run.progress.Step = model.Say("Waiting for its turn")
	wanted.Progress = func(progress move.Progress) {
		site.mu.Lock()
		defer site.mu.Unlock()
		run.progress = progress
	}
	site.mu.Lock()
	if site.run != nil {
		site.run.cancel()
	}
	site.run = run
	site.mu.Unlock()
	a.jobs.running.Go(func() {
		defer close(run.done)
		defer cancel()
		a.moving.Lock()
		defer a.moving.Unlock()
		var movesErr error
		run.state, run.err = a.Store.State(ctx)
		wanted.Moves, movesErr = a.Store.Moves(ctx)
		run.err = errors.Join(run.err, movesErr)
		if run.err == nil {
			wanted.Drafts = run.state.Drafts
			run.plan, run.err = site.source.Plan(ctx, wanted)
		}
	})
	select {
	case <-run.done:
	case <-time.After(quickJob):
	}
}
