package publish

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

const readBackTimeout = 30 * time.Second

// push writes blobs, then the manifest, then the pointer, and deletes nothing.
func (p *Publisher) push(
	ctx context.Context, t *turn, plan plan, renderer *render.Renderer, output *render.Output,
) (model.Release, error) {
	uploaded := make(chan error, 1)
	go func() { uploaded <- p.putBlobs(ctx, t.bucket, output.Bodies, plan.Progress) }()

	manifest, id := output.Manifest.Encode()
	next := renderer.Ledger()
	next.Build = p.config.Build
	ledger, err := json.Marshal(next)
	if err := errors.Join(err, <-uploaded); err != nil {
		return t.live, fmt.Errorf("upload files to %s (the live site has not changed): %w", t.Bucket, err)
	}
	if err := p.stillWanted(ctx, t, plan); err != nil {
		return t.live, err
	}
	write, err := p.intend(ctx, t, plan, db.Intent{
		Release: model.Release{
			Hash: string(id), BaseURL: t.BaseURL, Author: plan.Actor.Name, PublishedAt: t.now,
			Note: plan.note().Error(), Said: plan.note(),
		},
		Snapshot: plan.snapshot, Ledger: ledger,
	})
	if err != nil {
		return t.live, err
	}
	if err := t.bucket.Put(ctx, release.ManifestKey(id), manifest, bucket.Meta{}); err != nil {
		return t.live, fmt.Errorf("store the manifest in %s (the live site has not changed): %w", t.Bucket, err)
	}
	// Readers see the old release until this write lands. A rollback is this call alone.
	live, err := p.point(ctx, t, write, id, plan.Progress)
	if err == nil {
		p.ledgers.Put(live.Row, next)
		p.manifests.Put(manifestKey{t.Hosting, id}, output.Manifest)
	}
	return live, err
}

// stillWanted is the last look before the switch.
// Uploading can take minutes, and "Not ready" must hold in that time too.
func (p *Publisher) stillWanted(ctx context.Context, t *turn, plan plan) error {
	if len(plan.hold) > 0 {
		return nil
	}
	asItBegan := make([]model.Seen, len(plan.changes))
	for i, change := range plan.changes {
		asItBegan[i] = model.Seen{Change: t.state.ChangeOf(change.Item), Stamp: t.state.ReadinessStamp(change.Item)}
	}
	err := p.store.CheckSeen(ctx, asItBegan)
	if overruled, ok := errors.AsType[db.Overruled](err); ok {
		overruled.Message = model.Say("“%v” was marked as not ready, scheduled or taken back while this was being published. The live site has not changed.", t.state.Named(overruled.Item).Called())
		return overruled
	} else if err != nil {
		return err
	}
	state, err := p.store.State(ctx)
	if err != nil {
		return err
	}
	return state.RefuseUnapproved(plan.changes)
}

// intend records the next write of the pointer, so that it is recognised whatever happens next.
func (p *Publisher) intend(ctx context.Context, t *turn, plan plan, intent db.Intent) (int64, error) {
	intent.Bucket = t.name
	intent.Sequence = t.sequence + 1
	intent.Effects = p.effects(t, plan)
	return p.store.Intend(ctx, intent)
}

func (p *Publisher) point(
	ctx context.Context, t *turn, write int64, id release.Hash, progress Reporter,
) (model.Release, error) {
	progress.stage(Switching)
	pointer := release.Pointer{Format: release.Format, Site: t.site, Sequence: t.sequence + 1, Release: id}
	meta := bucket.Meta{ContentType: "application/json", CacheControl: "no-store"}
	swapErr := t.bucket.Swap(ctx, release.PointerKey, pointer.Encode(), meta, t.version)

	// From here on the truth must be found out and recorded, even if the caller has given up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readBackTimeout)
	defer cancel()
	if swapErr != nil {
		after, err := p.readPointer(ctx, t.Hosting)
		switch {
		case err != nil:
			return t.live, p.unknownOutcome(ctx, write, swapErr)
		case after.pointer == pointer:
		case after.stranger != nil && after.version != t.version:
			return t.live, after.stranger
		case after.pending != 0:
			return t.live, passing{model.Say("An earlier publish, whose outcome was unknown, has just gone live, so this one has not. Publish again.")}
		case t.Bucket.IsS3() && mayYetLand(swapErr):
			return t.live, p.unknownOutcome(ctx, write, swapErr)
		default:
			return t.live, fmt.Errorf("move the pointer in %s (the live site has not changed): %w", t.Bucket, swapErr)
		}
	}
	defer p.announceMove()
	live, err := p.store.Land(ctx, write)
	if err != nil {
		return t.live, passing{model.Say("The new release is live, but it could not be recorded. Imprint records it by itself once this is fixed: %v", model.MessageOf(err))}
	}
	p.config.Log.Info("release is live", "number", live.Number, "release", id.Short())
	return live, nil
}

// mayYetLand reports whether a store gave no clear refusal: a gateway that timed out may still pass the write on.
func mayYetLand(swapErr error) bool {
	cause := bucket.CauseOf(swapErr)
	undecided := cause == bucket.Busy || cause == bucket.Unreachable || cause == bucket.Other
	return undecided && !errors.Is(swapErr, bucket.ErrConflict)
}

func (p *Publisher) unknownOutcome(ctx context.Context, write int64, swapErr error) error {
	if err := p.store.RecordDoubt(context.WithoutCancel(ctx), write); err != nil {
		p.config.Log.Error("cannot record that an outcome is unknown", "error", err)
	}
	return passing{model.Say("The storage failed during the switch, so the outcome is unknown: either the old or the new release is live, whole. Overview and `imprint releases` say which once the storage does; publishing again is safe. %v", Explain(swapErr))}
}
