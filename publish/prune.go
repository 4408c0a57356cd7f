package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// Pruned counts what a prune deleted, or in a dry run would delete.
type Pruned struct{ Manifests, Blobs, Kept int }

// Prune deletes old releases from the bucket. It keeps the newest keep, the live one, the one that
// was live before it, and any manifest that this database does not know. The database keeps them
// all, so a rollback to a pruned release renders it again.
func (p *Publisher) Prune(ctx context.Context, keep int, request Request) (Pruned, error) {
	if err := request.Actor.MayPublish(); err != nil {
		return Pruned{}, err
	}
	t, unlock, err := p.begin(ctx, p.Hosting)
	if err != nil {
		return Pruned{}, err
	}
	defer unlock()
	if t.stranger != nil || t.pointer.Release == "" {
		return Pruned{}, t.notServing()
	}
	kept, old, err := p.sortManifests(ctx, t, keep)
	if err != nil {
		return Pruned{}, err
	}
	needed := map[release.Hash]bool{}
	for _, id := range kept {
		manifest, err := readManifest(ctx, t.bucket, id)
		if errors.Is(err, errDamaged) {
			return Pruned{}, fmt.Errorf("nothing was deleted, because a release to keep cannot be read: %w; run `imprint check --repair` first", err)
		} else if err != nil {
			return Pruned{}, err
		}
		maps.Copy(needed, manifest.Blobs())
	}
	blobs, err := listHashes(ctx, t.bucket, release.BlobPrefix, release.BlobKey)
	blobs = slices.DeleteFunc(blobs, func(hash release.Hash) bool { return needed[hash] })
	pruned := Pruned{Manifests: len(old), Blobs: len(blobs), Kept: len(kept)}
	if err != nil || request.DryRun {
		return pruned, err
	}
	remove := func(hashes []release.Hash, key func(release.Hash) string) error {
		return forEach(ctx, slices.Values(hashes), request.Progress.counter(Deleting, len(hashes)), func(ctx context.Context, hash release.Hash) error {
			return t.bucket.Delete(ctx, key(hash))
		})
	}
	// Manifests go first, so that a prune cut short leaves no release without its blobs.
	if err := remove(old, release.ManifestKey); err != nil {
		return pruned, err
	}
	if err := remove(blobs, release.BlobKey); err != nil {
		return pruned, err
	}
	return pruned, p.store.AuditSaying(ctx, request.Actor, model.Pruned, t.Bucket.String(), model.Say("manifests: %d, blobs: %d", len(old), len(blobs)))
}

// sortManifests splits the bucket's manifests into those to keep and those to delete.
func (p *Publisher) sortManifests(ctx context.Context, t *turn, keep int) (kept, old []release.Hash, err error) {
	newest, newestErr := p.store.Releases(ctx, 0, keep)
	previous, previousErr := p.store.PreviouslyLive(ctx, t.live)
	known, knownErr := p.store.ReleaseHashes(ctx)
	writes, writesErr := p.store.PointerWrites(ctx, t.name)
	ids, listErr := listHashes(ctx, t.bucket, release.ManifestPrefix, release.ManifestKey)
	if err := errors.Join(newestErr, previousErr, knownErr, writesErr, listErr); err != nil {
		return nil, nil, err
	}
	wanted := []string{t.live.Hash, previous}
	for _, r := range newest {
		wanted = append(wanted, r.Hash)
	}
	for _, write := range writes {
		if !write.Landed { // A write of the pointer that timed out may still arrive.
			wanted = append(wanted, write.Hash)
		}
	}
	kept = []release.Hash{t.pointer.Release}
	for _, id := range ids {
		switch {
		case id == t.pointer.Release:
		case slices.Contains(wanted, string(id)) || !slices.Contains(known, string(id)):
			kept = append(kept, id)
		default:
			old = append(old, id)
		}
	}
	return kept, old, nil
}
