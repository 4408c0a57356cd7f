package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
	"github.com/imprint-cms/imprint/views/admin"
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

func (a *App) uploadOldSite(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	file, err := files[0].Open()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	a.processing.Lock()
	defer a.processing.Unlock()
	source, err := move.Receive(files[0].Filename, file, a.Store.Now())
	if err != nil {
		return notImported(files[0].Filename, err)
	}
	site := &oldSite{userID: r.User.ID, name: files[0].Filename, source: source}
	// A move ends in many ways, and a request may still be using it then.
	runtime.AddCleanup(site, func(source *move.Source) { _ = source.Close() }, source)
	return r.redirect(admin.OldSiteURL(a.oldSites.PutFor(r.User.Email, 1, site)))
}

func (a *App) oldSite(r *request) (*oldSite, error) {
	site, found := a.oldSites.Get(r.PathValue("key"))
	if !found || site.userID != r.User.ID {
		return nil, model.Say("That upload has been imported already, or has expired. Upload the file again if you need to.")
	}
	return site, nil
}

func (a *App) showSections(r *request) error {
	site, err := a.oldSite(r)
	if err != nil {
		return err
	}
	moves, err := a.Store.Moves(r.Context())
	if err != nil {
		return err
	}
	earlier := site.source.Earlier(moves)
	screen := admin.SectionsScreen{
		Name: site.name, Generator: site.source.Generator(), Origin: site.source.Origin(), Sections: site.source.Sections(),
		Again: earlier.Site != 0, Choices: move.Choices{As: earlier.As, Language: earlier.Language}, Assumed: site.source.Language(),
	}
	if run, _ := site.latest(); run != nil {
		screen.Choices, screen.Fetch, screen.Overwrite = run.request.Choices, run.request.Fetch != nil, run.request.Overwrite
	}
	return r.render(admin.Sections(screen))
}

func (a *App) chooseSections(r *request) error {
	site, err := a.oldSite(r)
	if err != nil {
		return err
	}
	wanted := move.Request{Choices: move.Choices{As: map[string]string{}}, Overwrite: r.PostForm.Has("overwrite")}
	for _, section := range site.source.Sections() {
		wanted.As[section.Name] = r.PostForm.Get(admin.SectionField(section.Name))
	}
	if lang := model.Lang(r.PostForm.Get("language")); slices.Contains(model.Languages(), lang) {
		wanted.Language = lang
	}
	if r.PostForm.Has("fetch") {
		// Whoever uses a back-office on their own machine can reach its network anyway.
		wanted.Fetch = &move.Fetch{DataDir: a.Store.Dir(), PrivateNetwork: isOnThisMachine(a.AdminURL)}
	}
	a.planMove(site, wanted)
	return r.redirect(admin.OldSiteURL(r.PathValue("key")) + "/preview")
}

func isOnThisMachine(origin string) bool {
	_, host, _ := strings.Cut(origin+":", "://")
	return slices.ContainsFunc([]string{"localhost:", "127.0.0.1:", "[::1]:"}, func(own string) bool { return strings.HasPrefix(host, own) })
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
		if run.err = errors.Join(run.err, movesErr); run.err == nil {
			wanted.Drafts = run.state.Drafts
			run.plan, run.err = site.source.Plan(ctx, wanted)
		}
	})
	select {
	case <-run.done:
	case <-time.After(quickJob):
	}
}

func (a *App) previewMove(r *request) error {
	site, err := a.oldSite(r)
	if err != nil {
		return err
	}
	run, progress := site.latest()
	if run == nil {
		return r.redirect(admin.OldSiteURL(r.PathValue("key")))
	}
	screen := admin.MovePreviewScreen{Name: site.name, Key: r.PathValue("key"), Running: !run.isDone(), Progress: progress, Shown: run.id}
	switch {
	case screen.Running:
	case run.err != nil:
		screen.Failure = model.MessageOf(notImported(site.name, run.err))
	default:
		screen.Plan, screen.Diffs = run.plan, r.batchDiffs(run.state, run.plan.Batch)
	}
	return r.render(admin.MovePreview(screen))
}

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

// previewOrMove is where a refused move is shown: its preview, if there still is one.
func (a *App) previewOrMove(r *request) error {
	if site, err := a.oldSite(r); err == nil {
		if run, _ := site.latest(); run != nil {
			return a.previewMove(r)
		}
	}
	return a.showMove(r)
}
