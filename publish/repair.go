package publish

import (
	"context"
	"fmt"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// Repair renders each damaged release again and replaces what is missing or damaged. If the live
// one now renders to other bytes, they go out as a new release. The report lists what damage is left.
func (p *Publisher) Repair(ctx context.Context, actor model.Actor, progress Reporter) (Report, error) {
	if err := actor.MayPublish(); err != nil {
		return Report{}, err
	}
	if damage, err := p.store.Check(ctx); err != nil || len(damage) > 0 {
		return databaseReport(damage), err
	}
	t, unlock, err := p.begin(ctx, p.liveHosting)
	if err != nil {
		return Report{}, err
	}
	defer unlock()
	if given, err := p.Hosting(ctx); err == nil && given.name != t.name {
		return Report{}, fmt.Errorf("the site is live in %s, and a repair mends only that bucket: leave --bucket out, or publish to move the site to %s", t.Bucket, given.Bucket)
	}
	if t.stranger != nil && !t.stranger.damaged {
		return Report{}, t.stranger
	}
	found, err := p.checkBucket(ctx, t, progress)
	if err != nil || len(found.Damage) == 0 {
		return found, err
	}
	request := Request{Actor: actor, OwnNote: model.Say("Repair"), Progress: progress}
	repairs, err := p.mend(ctx, t, found, plan{Request: request, action: model.Repaired, unchecked: true})
	if err != nil {
		return found, err
	}
	faults := model.Say("faults: %d", len(found.Damage))
	if err := p.store.AuditSaying(ctx, actor, model.Repaired, t.Bucket.String(), faults); err != nil {
		return found, err
	}
	t, err = p.readPointer(ctx, t.Hosting)
	if err == nil {
		err = p.loadLive(ctx, t)
	}
	if err != nil {
		return found, err
	}
	left, err := p.checkBucket(ctx, t, progress)
	for _, damage := range found.Damage {
		if !slices.Contains(left.Damage, damage) {
			left.Repairs = append(left.Repairs, "repaired: "+damage)
		}
	}
	left.Repairs = append(left.Repairs, repairs...)
	return left, err
}

func (p *Publisher) mend(ctx context.Context, t *turn, found Report, plan plan) (notes []string, err error) {
	releases, err := p.store.Releases(ctx, 0, -1)
	if err != nil || t.live.Row == 0 {
		return nil, err
	}
	liveWhole := true
	for _, r := range releases {
		if !found.broken[release.Hash(r.Hash)] {
			continue
		}
		same, err := p.rebuild(ctx, t, r, found, plan.Progress)
		if err != nil {
			return nil, err
		}
		liveWhole = liveWhole && (same || !r.Live)
	}
	switch {
	case !liveWhole:
		if err := p.forgetMemory(ctx); err != nil {
			return nil, err
		}
		plan.snapshot, t.stranger, t.manifest = t.state.Live, nil, nil
		result, err := p.release(ctx, t, plan)
		return []string{fmt.Sprintf("this Imprint renders the live content differently, so it is now release %d", result.Release.Number)}, err
	case string(t.pointer.Release) != t.live.Hash:
		write, err := p.intend(ctx, t, plan, db.Intent{Release: t.live})
		if err == nil {
			_, err = p.point(ctx, t, write, release.Hash(t.live.Hash), plan.Progress)
		}
		return nil, err
	}
	return nil, nil
}

// rebuild puts back what it can of one release, and reports whether that was all of it.
func (p *Publisher) rebuild(
	ctx context.Context, t *turn, r model.Release, found Report, progress Reporter,
) (bool, error) {
	snapshot, err := p.store.ReleaseSnapshot(ctx, r)
	if err != nil {
		return false, err
	}
	own, err := p.Ledger(ctx, r)
	if err != nil {
		return false, err
	}
	_, err = readManifest(ctx, t.bucket, release.Hash(r.Hash))
	// Without a manifest, none of its blobs has been checked.
	unchecked := err != nil
	progress.stage(Rendering)
	wanted := func(hash release.Hash) bool { return unchecked || found.blobs[hash] != nil }
	output := p.renderAgain(t, r, snapshot, own, wanted)
	manifest, id := output.Manifest.Encode()
	same := string(id) == r.Hash
	if !same && unchecked {
		return false, nil
	}
	if err := p.putBlobs(ctx, t.bucket, output.Bodies, progress); err != nil || !unchecked {
		return same, err
	}
	return true, t.bucket.Put(ctx, release.ManifestKey(id), manifest, bucket.Meta{})
}
