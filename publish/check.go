package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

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
