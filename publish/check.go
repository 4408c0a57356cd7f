package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// Report is what Check found.
type Report struct {
	Manifests, Blobs int
	// Damage names each thing that is wrong.
	Damage []string
	// Repairs says what Repair did.
	Repairs []string
	// BeyondRepair is set when the database is damaged or is not the pointer's. Damage says what to do.
	BeyondRepair bool

	// broken holds the releases that have damage, and blobs the bad blobs.
	broken map[release.Hash]bool
	blobs  map[release.Hash]error
}

// BrokenManifests lists the keys of the releases that have damage.
func (r Report) BrokenManifests() (keys []string) {
	for _, id := range slices.Sorted(maps.Keys(r.broken)) {
		keys = append(keys, release.ManifestKey(id))
	}
	return keys
}

// Check verifies the database, the pointer, and every manifest in the bucket with its blobs.
// It renders the live release from cold, and compares.
func (p *Publisher) Check(ctx context.Context, progress Reporter) (Report, error) {
	if damage, err := p.store.Check(ctx); err != nil || len(damage) > 0 {
		return databaseReport(damage), err
	}
	t, unlock, err := p.begin(ctx, p.Hosting)
	if err != nil {
		return Report{}, err
	}
	defer unlock()
	return p.checkBucket(ctx, t, progress)
}

func databaseReport(damage []string) Report {
	report := Report{BeyondRepair: true}
	for _, each := range damage {
		report.Damage = append(report.Damage, "database: "+each+"; restore a backup with `imprint restore`")
	}
	return report
}

// listHashes lists the keys under a prefix that are named by a hash. Any other key is not Imprint's.
func listHashes(
	ctx context.Context, b bucket.Bucket, prefix string, key func(release.Hash) string,
) ([]release.Hash, error) {
	keys, err := b.List(ctx, prefix)
	var hashes []release.Hash
	for _, listed := range keys {
		name, _, _ := strings.Cut(strings.TrimPrefix(listed, prefix), ".")
		if hash := release.Hash(name); hash.Valid() && key(hash) == listed {
			hashes = append(hashes, hash)
		}
	}
	return hashes, err
}

func (p *Publisher) checkBucket(ctx context.Context, t *turn, progress Reporter) (Report, error) {
	report := Report{broken: map[release.Hash]bool{}}
	switch {
	case t.stranger != nil:
		report.Damage = append(report.Damage, release.PointerKey+": "+t.stranger.Error())
		report.BeyondRepair = !t.stranger.damaged
	case t.live.Row != 0 && t.pointer.Release == "":
		report.Damage = append(report.Damage, release.PointerKey+" is missing")
	}
	ids, err := listHashes(ctx, t.bucket, release.ManifestPrefix, release.ManifestKey)
	if err != nil {
		return report, err
	}
	if live := release.Hash(t.live.Hash); live != "" && !slices.Contains(ids, live) {
		ids = append(ids, live)
	}
	// Only hashes are kept of each manifest, so that a long history fits in memory.
	users := map[release.Hash][]int{}
	all := map[release.Hash]bool{}
	for i, id := range ids {
		manifest, err := readManifest(ctx, t.bucket, id)
		if errors.Is(err, errDamaged) {
			report.Damage = append(report.Damage, err.Error())
			report.broken[id] = true
		} else if err != nil {
			return report, err
		}
		for hash := range manifest.Blobs() {
			users[hash] = append(users[hash], i)
			all[hash] = true
		}
	}
	report.Manifests, report.Blobs = len(ids), len(all)
	report.blobs, err = damagedBlobs(ctx, t.bucket, all, progress)
	if err != nil {
		return report, err
	}
	for _, hash := range slices.Sorted(maps.Keys(report.blobs)) {
		for _, i := range users[hash] {
			report.broken[ids[i]] = true
		}
		report.Damage = append(report.Damage, report.blobs[hash].Error()+t.whereLive(hash))
	}
	stale, err := p.unlikeColdRender(ctx, t, progress)
	if len(stale) > 0 {
		report.broken[t.pointer.Release] = true
		report.Damage = append(report.Damage,
			fmt.Sprintf("the live release is not what its content renders to, at %d paths, such as %s", len(stale), stale[0]))
	}
	return report, err
}

// unlikeColdRender lists the live paths that differ when no page comes from the memory.
// Another build's release is expected to differ, and is not compared.
func (p *Publisher) unlikeColdRender(ctx context.Context, t *turn, progress Reporter) ([]string, error) {
	if !t.serving() || t.ledger.Build != p.config.Build {
		return nil, nil
	}
	snapshot, err := p.store.ReleaseSnapshot(ctx, t.live)
	if err != nil {
		return nil, err
	}
	progress.stage(Rendering)
	cold := p.renderAgain(t, t.live, snapshot, t.ledger, func(release.Hash) bool { return false })
	return release.Diff(t.manifest, cold.Manifest).Paths(), nil
}

func (t *turn) whereLive(blob release.Hash) string {
	if t.manifest == nil {
		return ""
	}
	for _, route := range t.manifest.Routes {
		if route.Blob == blob {
			return " (live at " + route.Path + ")"
		}
	}
	return ""
}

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
	request := Request{Actor: actor, Note: model.RepairNote, Progress: progress}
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
