package publish

import (
	"context"
	"errors"
	"maps"
	"strconv"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// Rollback makes an earlier release's content live again. Drafts stay as they are, and the items
// that it undoes are held back from later publishes. Of request, Approve and Withdraw are not used.
func (p *Publisher) Rollback(ctx context.Context, number int, request Request) (Result, error) {
	if err := request.authorise(); err != nil {
		return Result{}, err
	}
	t, unlock, err := p.begin(ctx, p.Hosting)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	if t.stranger != nil && !request.TakeOver {
		return Result{}, t.stranger
	}
	target, err := p.store.Release(ctx, number)
	if errors.Is(err, db.ErrNotFound) {
		return Result{}, model.Say("There is no release %d. Choose one from the list of releases.", number)
	} else if err != nil {
		return Result{}, err
	}
	if target.Live && t.serving() {
		result := Result{Release: t.live, Unchanged: true}
		if !request.DryRun {
			result = p.catchUp(ctx, t, result, request.Progress)
		}
		return result, nil
	}

	if err := request.expect(t.state); err != nil {
		return Result{}, err
	}
	plan, obstacle, err := p.planRollback(ctx, t, target, request)
	if err != nil {
		return Result{}, err
	}
	if err := t.refuseEmbargoed(plan); err != nil {
		return Result{}, err
	}
	if obstacle.IsZero() {
		var manifest *release.Manifest
		manifest, obstacle, err = p.verifyTarget(ctx, t, target, &plan)
		if err != nil {
			return Result{}, err
		} else if obstacle.IsZero() {
			result, err := p.pointBack(ctx, t, target, manifest, plan)
			return notingStoppedSchedules(t.state, plan, result), err
		}
	}
	result, err := p.release(ctx, t, plan)
	if err == nil && !result.Unchanged {
		note := model.Say("The content of release %d goes out as a new release, because %v", number, obstacle)
		result.Notes = append(result.Notes, note)
	}
	return notingStoppedSchedules(t.state, plan, result), err
}

func notingStoppedSchedules(state *model.State, back plan, result Result) Result {
	for _, id := range back.hold {
		if len(state.Scheduled[id]) > 0 {
			result.Notes = append(result.Notes, model.Say("“%v” is in a schedule, which the rollback stops. Review and schedule those changes again.", state.Named(id).Called()))
		}
	}
	return result
}

// planRollback also returns why the pointer cannot simply move back, if it cannot.
func (p *Publisher) planRollback(
	ctx context.Context, t *turn, target model.Release, request Request,
) (plan, model.Message, error) {
	var obstacle model.Message
	back := plan{Request: request, action: model.RolledBack, restores: target.Number}
	back.OwnNote = model.Say("Rollback to release %s", strconv.Itoa(target.Number))
	old, err := p.store.ReleaseSnapshot(ctx, target)
	if err != nil {
		return back, obstacle, err
	}
	oldLedger, err := p.Ledger(ctx, target)
	if err != nil {
		return back, obstacle, err
	}
	back.snapshot = RollbackSnapshot(t.state.Live, old, request.Actor)
	back.hold = model.Differing(t.state.Live, back.snapshot)
	for _, id := range back.hold {
		back.changes = append(back.changes, model.Change{Item: id, From: t.state.Live[id].ID, To: back.snapshot[id].ID})
	}
	today := render.New(render.Input{Snapshot: back.snapshot, Live: t.ledger, BaseURL: t.BaseURL, Now: t.now}).Ledger()
	switch {
	case t.stranger != nil:
		obstacle = model.Say("this database is taking the bucket over.")
	case target.BaseURL != t.BaseURL:
		obstacle = model.Say("the site's address has changed since.")
	case model.Differs(old, back.snapshot, model.KindSettings.ID()):
		obstacle = model.Say("its settings differ from today's, which only an admin can change.")
	case oldLedger.Due(t.now):
		obstacle = model.Say("something in it has expired since.")
	case !today.Agrees(oldLedger) || model.Differs(old, back.snapshot, model.KindVersions.ID()):
		obstacle = model.Say("the API versions, resources, service ids and redirects published since must keep working.")
	}
	return back, obstacle, nil
}

// RollbackSnapshot is the content that a rollback to old would make live: the API versions stay
// as they are, and so does whatever the actor may not change.
func RollbackSnapshot(live, old model.Snapshot, actor model.Actor) model.Snapshot {
	snapshot := maps.Clone(old)
	for _, kind := range model.Kinds() {
		if kind != model.KindVersions && actor.MayChange(kind) == nil || kind.Many() {
			continue
		}
		delete(snapshot, kind.ID())
		if revision, found := live[kind.ID()]; found {
			snapshot.Put(revision)
		}
	}
	// Settings that stay cannot be published without the images and files that they name.
	settings := snapshot.Item(model.KindSettings.ID())
	for slot := range settings.Slots() {
		id := model.ItemID(settings.Value(slot))
		if _, has := snapshot[id]; !has && slot.Field.IsRef() && id.Kind().InLibrary() && live[id].ID != 0 {
			snapshot.Put(live[id])
		}
	}
	return snapshot
}

// verifyTarget reads back what the release has and the live one lacks. A publish relies on the rest too.
func (p *Publisher) verifyTarget(
	ctx context.Context, t *turn, target model.Release, plan *plan,
) (*release.Manifest, model.Message, error) {
	gone := model.Say("its files are no longer whole in this bucket.")
	manifest, err := readManifest(ctx, t.bucket, release.Hash(target.Hash))
	if errors.Is(err, errDamaged) {
		return nil, gone, nil
	} else if err != nil {
		return nil, model.Message{}, err
	}
	lacking, live := manifest.Blobs(), t.manifest.Blobs()
	maps.DeleteFunc(lacking, func(hash release.Hash, _ bool) bool { return live[hash] })
	plan.damaged, err = damagedBlobs(ctx, t.bucket, lacking, plan.Progress)
	if len(plan.damaged) > 0 {
		return nil, gone, err
	}
	return manifest, model.Message{}, err
}

func (p *Publisher) pointBack(
	ctx context.Context, t *turn, target model.Release, manifest *release.Manifest, plan plan,
) (Result, error) {
	result := Result{Release: target, Changes: plan.changes, Difference: release.Diff(t.manifest, manifest)}
	if plan.DryRun {
		return result, nil
	}
	write, err := p.intend(ctx, t, plan, db.Intent{Release: target})
	if err != nil {
		return result, err
	}
	result.Release, err = p.point(ctx, t, write, release.Hash(target.Hash), plan.Progress)
	if err != nil {
		return result, err
	}
	return p.deliver(ctx, t, manifest, result, plan.Progress), nil
}
