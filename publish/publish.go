package publish

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/mirror"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// Request asks for a publish.
type Request struct {
	Actor model.Actor
	// Approve returns the changes to apply to the live snapshot. It is called under the lock,
	// and may be nil for none.
	Approve func(*model.State) []model.Change
	// Expect refuses if what its sender was shown no longer holds. It is called under the lock, and may be nil.
	Expect func(*model.State) error
	Note   string
	// Withdraw is a retired service whose document goes at once.
	Withdraw string
	// TakeOver replaces a pointer that this database did not write.
	TakeOver bool
	DryRun   bool
	Progress Reporter
	// Job is stored with the write of the pointer, so that its outcome can be found after a restart.
	Job string

	schedule int64
	// asOf makes a dry run look ahead to that time.
	asOf time.Time
}

// Exactly approves a list that was reviewed earlier.
func Exactly(changes []model.Change) func(*model.State) []model.Change {
	return func(*model.State) []model.Change { return changes }
}

// Result is what a publish or a rollback did, or in a dry run would do.
type Result struct {
	// Release is the one that is live afterwards.
	Release model.Release
	// Unchanged is set when there was nothing to publish.
	Unchanged  bool
	Changes    []model.Change
	Difference release.Difference
	Uploaded   int
	Warnings   model.Problems
	// Hosting says what a publish moves. A new plain copy is a change even when no file is.
	Hosting []model.Message
	// Notes explain anything that went otherwise than asked.
	Notes []model.Message
	// MirrorFailed is set when the plain copy is behind; Release.Delivery.Fault says why.
	MirrorFailed bool
}

// Blocked is the refusal to publish content that has problems.
type Blocked struct{ Problems model.Problems }

func (b Blocked) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "nothing was published; fix these problems (%d) first:", len(b.Problems))
	for _, problem := range b.Problems {
		text.WriteString("\n  " + problem.Error())
	}
	return text.String()
}

// Unwrap gives the first problem, for a screen with room for one.
func (b Blocked) Unwrap() error { return b.Problems[0] }

// Publish applies approved changes to the live snapshot, and makes the result the live release.
func (p *Publisher) Publish(ctx context.Context, request Request) (Result, error) {
	if err := request.authorise(); err != nil {
		return Result{}, err
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	reading.Go(func() { p.memory(ctx) }) // It takes as long as the rest of the database.
	t, unlock, err := p.begin(ctx, p.Hosting)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	if !request.asOf.IsZero() {
		t.now, t.doubt = request.asOf, model.Message{}
	}
	hosting, err := p.hostingChanges(ctx, t.Hosting, t.live)
	if err != nil {
		return Result{}, err
	}
	result, err := p.publish(ctx, t, request)
	result.Hosting = hosting
	return result, err
}

func (r Request) authorise() error {
	if err := r.Actor.MayPublish(); err != nil {
		return err
	}
	if fix := model.CheckLength(r.Note); !fix.IsZero() {
		return fix
	}
	if r.TakeOver || r.Withdraw != "" {
		return r.Actor.MayChange(model.KindVersions)
	}
	return nil
}

func (r Request) expect(state *model.State) error {
	if r.Expect == nil {
		return nil
	}
	return r.Expect(state)
}

func (p *Publisher) publish(ctx context.Context, t *turn, request Request) (Result, error) {
	if err := request.expect(t.state); err != nil {
		return Result{}, err
	}
	plan := plan{Request: request, action: model.Published}
	if request.Approve != nil {
		plan.changes = request.Approve(t.state)
	}
	for _, change := range plan.changes {
		if t.state.ChosenReadiness(change.Item) != model.ReadinessReady && request.schedule == 0 {
			plan.picked = append(plan.picked, change.Item)
		}
	}
	var err error
	plan.snapshot, plan.changes, err = p.apply(ctx, t.state, request.Actor, plan.changes)
	if err != nil {
		return Result{}, err
	}
	if err := t.refuseEmbargoed(plan); err != nil {
		return Result{}, err
	}
	// The trial of a schedule takes in the earlier ones, which pass this gate by themselves.
	if request.asOf.IsZero() {
		if err := t.state.RefuseUnapproved(plan.changes); err != nil {
			return Result{}, err
		}
	}
	if request.Withdraw != "" {
		t.ledger, err = t.ledger.Withdraw(request.Withdraw)
		if err != nil {
			return Result{}, err
		}
	}
	return p.release(ctx, t, plan)
}

// apply returns the live snapshot with changes made to it, and those of them that were not
// already live. It stops if an item is no longer as it was when the changes were approved.
func (p *Publisher) apply(
	ctx context.Context, state *model.State, actor model.Actor, changes []model.Change,
) (model.Snapshot, []model.Change, error) {
	ids := make([]model.RevisionID, len(changes))
	for i, change := range changes {
		ids[i] = change.To
	}
	revisions, err := p.store.Revisions(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	snapshot := maps.Clone(state.Live)
	var applied []model.Change
	for _, change := range changes {
		next, live := revisions[change.To], state.Live[change.Item]
		if next.Item.ID != change.Item || change.Item == "" {
			return nil, nil, db.ErrNotFound
		}
		if err := actor.MayChange(change.Item.Kind()); err != nil {
			return nil, nil, err
		}
		switch {
		case live.Digest == next.Digest: // A double click, or someone else published the same.
			continue
		case live.ID != change.From:
			return nil, nil, model.Say("“%v” has been published again since these changes were reviewed, so nothing was published. Review them again.", state.Named(change.Item).Called())
		case next.Digest == "":
			delete(snapshot, change.Item)
		default:
			snapshot.Put(next)
		}
		applied = append(applied, change)
	}
	return snapshot, applied, nil
}

// plan is a snapshot on its way to becoming a release.
type plan struct {
	Request
	action   model.Action
	snapshot model.Snapshot
	changes  []model.Change
	// hold lists the items that a rollback undoes.
	hold []model.ItemID
	// picked lists the items that a person publishes although they were not ready.
	picked []model.ItemID
	// restores is the number of the release that a rollback goes back to.
	restores int
	// unchecked is for content that is live already: no new rule may keep a sunset or a repair from happening.
	unchecked bool
	// damaged blobs are uploaded even though the live manifest has them.
	damaged map[release.Hash]error
}

func (p *Publisher) effects(t *turn, plan plan) db.Effects {
	effects := db.Effects{
		Actor: plan.Actor, Action: plan.action, Hold: plan.hold, Picked: plan.picked,
		Schedule: plan.schedule, Restores: plan.restores, Job: plan.Job,
		Options: map[db.Option]string{}, Unsent: t.delivers(),
	}
	// Only a person's own publish changes the hosting, or starts the clock again after a restore.
	if !plan.unchecked && plan.schedule == 0 {
		effects.Options = p.toRemember(t.Hosting)
		effects.Options[db.ClockPaused] = ""
	}
	// A publish on a doubtful clock must not make that clock believed.
	if t.doubt.IsZero() {
		effects.Options[db.ClockExpected] = p.expecting(t.now)
	} else if !t.expected.Until.IsZero() {
		effects.Options[db.ClockExpected] = t.expected.String()
	}
	return effects
}

// build renders a plan and checks it. The output has the live release's time, so that it can
// be compared with that release.
func (p *Publisher) build(ctx context.Context, t *turn, plan plan) (*render.Renderer, *render.Output, model.Problems) {
	plan.Progress.stage(Rendering)
	renderer := render.New(render.Input{
		Snapshot: plan.snapshot, Live: t.ledger, BaseURL: t.BaseURL, Now: t.now, InboxKey: p.inboxKey,
		Beside: t.state, Previous: p.lastSite(), Memory: p.memory(ctx),
	})
	at, have := t.now, t.manifest.Blobs()
	if t.manifest != nil {
		at = t.manifest.CreatedAt
	}
	// A pointer that someone else wrote says nothing reliable about what the bucket holds.
	trusted := t.stranger == nil
	output := renderer.Build(at, func(hash release.Hash) bool {
		return !plan.DryRun && (!trusted || !have[hash] || plan.damaged[hash] != nil)
	}, &t.outlines)
	problems := output.Problems
	for _, change := range plan.changes {
		problems = append(problems, renderer.TranslationWarnings(change.Item, &t.outlines)...)
	}
	if t.Mirror != nil {
		problems = append(problems, needingAnEdge(renderer.Site())...)
	}
	if t.Mirror != nil && !t.Mirror.IsS3() {
		if path := mirror.Unportable(output.Manifest); path != "" {
			page := plan.snapshot.Item(pageAt(renderer.Site(), path))
			problems = append(problems, page.Warning("", mirror.UnportableWarning(path)))
		}
	}
	problems.Sort()
	return renderer, output, problems
}

// needingAnEdge warns of the settings that a plain copy cannot carry out.
func needingAnEdge(site *model.Site) model.Problems {
	var warnings model.Problems
	settings := site.Snapshot.Item(model.KindSettings.ID())
	if site.Settings.Metered {
		warnings = append(warnings, settings.Warning("metering.enforced",
			model.Say("Plain hosting cannot meter requests to the plain copy, though the API says that they are metered.")))
	}
	if site.Settings.Form.Inbox && site.Settings.ContactFormURL == "" {
		warnings = append(warnings, settings.Warning("enquiries.enabled",
			model.Say("Plain hosting cannot take the contact form. If visitors use the plain copy, set a handler instead.")))
	}
	return warnings
}

// pageAt is the page that has a path, or else the navigation.
func pageAt(site *model.Site, path string) model.ItemID {
	for _, page := range site.Pages {
		if slices.Contains(slices.Collect(maps.Values(page.Path)), path) {
			return page.Item
		}
	}
	return model.KindNavigation.ID()
}

func (p *Publisher) release(ctx context.Context, t *turn, plan plan) (Result, error) {
	if t.stranger != nil {
		if !plan.TakeOver {
			return Result{}, t.stranger
		}
		if err := p.takeOver(ctx, t, &plan); err != nil {
			return Result{}, err
		}
	}
	renderer, output, problems := p.build(ctx, t, plan)
	result := Result{
		Release:    t.live,
		Changes:    plan.changes,
		Warnings:   problems.Warnings(),
		Difference: release.Diff(t.manifest, output.Manifest),
	}
	blocking := problems.Blocking()
	if plan.action == model.RolledBack && len(blocking) > 0 {
		// Old content cannot be edited, so nothing but a promise to API clients may keep it from coming back.
		result.Notes = append(result.Notes, model.Say("That content has a problem today, which the next publish will ask you to fix: %v", blocking[0].Fix))
		blocking = t.ledger.Check(renderer.Site(), t.now).Blocking()
	}
	if len(blocking) > 0 && !plan.unchecked {
		return result, Blocked{blocking}
	}
	if !t.doubt.IsZero() {
		if !t.ledger.KeepsNotices(renderer.Ledger()) {
			return result, doubtfulClock{model.Say("Nothing was published, because it would announce or carry out a sunset by a doubtful date. %v", t.doubt)}
		}
		result.Notes = append(result.Notes, t.doubt)
	}
	result.Unchanged = t.serving() && result.Difference.Empty() && len(plan.damaged) == 0
	if plan.DryRun {
		return result, nil
	}
	var storing sync.WaitGroup
	defer storing.Wait()
	storing.Go(func() { p.storeMemory(ctx, output) })
	if result.Unchanged {
		if err := p.store.Absorb(ctx, plan.changes, p.effects(t, plan)); err != nil {
			return result, err
		}
		return p.catchUp(ctx, t, result, plan.Progress), nil
	}
	output.Redate(t.now)
	result.Uploaded = len(output.Bodies)
	var err error
	result.Release, err = p.push(ctx, t, plan, renderer, output)
	if err != nil {
		return result, err
	}
	return p.deliver(ctx, t, output.Manifest, result, plan.Progress), nil
}
