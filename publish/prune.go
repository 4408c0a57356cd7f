package publish

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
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
	return p.prune(ctx, t, keep, nil, request)
}

// prune also keeps the releases with the hashes in recent.
func (p *Publisher) prune(ctx context.Context, t *turn, keep int, recent []string, request Request) (Pruned, error) {
	if t.stranger != nil || t.pointer.Release == "" {
		return Pruned{}, t.notServing()
	}
	kept, old, err := p.sortManifests(ctx, t, keep, recent)
	if err != nil {
		return Pruned{}, err
	}
	blobs, err := t.unneededBlobs(ctx, kept, old)
	pruned := Pruned{Manifests: len(old), Blobs: len(blobs), Kept: len(kept)}
	if err != nil || request.DryRun {
		return pruned, err
	}
	// Listing takes a while, and another database may have taken the bucket over meanwhile.
	if after, err := p.readPointer(ctx, t.Hosting); err != nil {
		return Pruned{}, err
	} else if after.pointer != t.pointer {
		return Pruned{}, model.Say("The live release changed while the bucket was being listed, so nothing was deleted. Try again.")
	}
	defer p.prunes.Add(1)
	if request.Actor == model.Clock() {
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, longestDailyDelete, errOutOfTime)
		defer cancel()
	}
	remove := func(hashes []release.Hash, key func(release.Hash) string) error {
		done := request.Progress.counter(Deleting, len(hashes))
		err := forEach(ctx, slices.Values(hashes), done, func(ctx context.Context, hash release.Hash) error {
			return t.bucket.Delete(ctx, key(hash))
		})
		return cmp.Or(context.Cause(ctx), err)
	}
	// Manifests go first, so that a prune cut short leaves no release without its blobs.
	if err := remove(old, release.ManifestKey); err != nil {
		return pruned, err
	}
	if err := remove(blobs, release.BlobKey); err != nil {
		return pruned, err
	}
	if len(old)+len(blobs) == 0 && request.Actor == model.Clock() {
		return pruned, nil
	}
	deleted := model.Say("manifests: %d, blobs: %d", len(old), len(blobs))
	return pruned, p.store.AuditSaying(ctx, request.Actor, model.Pruned, t.Bucket.String(), deleted)
}

// sortManifests splits the bucket's manifests into those to keep and those to delete.
func (p *Publisher) sortManifests(
	ctx context.Context, t *turn, keep int, recent []string,
) (kept, old []release.Hash, err error) {
	newest, newestErr := p.store.Releases(ctx, 0, keep)
	previous, previousErr := p.store.PreviouslyLive(ctx, t.live)
	known, knownErr := p.store.ReleaseHashes(ctx)
	writes, writesErr := p.store.PointerWrites(ctx, t.name)
	ids, listErr := listHashes(ctx, t.bucket, release.ManifestPrefix, release.ManifestKey)
	if err := errors.Join(newestErr, previousErr, knownErr, writesErr, listErr); err != nil {
		return nil, nil, err
	}
	wanted := append([]string{t.live.Hash, previous}, recent...)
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

// uploadPatience is how long a blob may wait for the manifest that names it.
const uploadPatience = day

// unneededBlobs lists the blobs that no kept release names, apart from those that another database
// may be about to name: a recent one that no old release names either, or that is newer than the pointer.
func (t *turn) unneededBlobs(ctx context.Context, kept, old []release.Hash) ([]release.Hash, error) {
	needed, err := t.blobsOf(ctx, kept)
	if errors.Is(err, errDamaged) {
		return nil, model.Caused(err, model.Say("Nothing was deleted, because a release to keep cannot be read. Run `imprint check --repair` first."))
	} else if err != nil {
		return nil, err
	}
	pointer, pointerErr := bucket.Streaming(t.bucket).Stat(ctx, release.PointerKey)
	objects, listErr := bucket.Streaming(t.bucket).Inventory(ctx, release.BlobPrefix)
	if err := errors.Join(pointerErr, listErr); err != nil {
		return nil, err
	}
	// A directory's files are dated by this machine.
	storeNow := cmp.Or(t.storeDate, time.Now())
	var unneeded, recent []release.Hash
	for _, object := range objects {
		switch hash := release.Hash(strings.TrimPrefix(object.Key, release.BlobPrefix)); {
		case !hash.Valid() || needed[hash]:
		case !object.Modified.IsZero() && storeNow.Sub(object.Modified) > uploadPatience:
			unneeded = append(unneeded, hash)
		case !object.Modified.Truncate(time.Second).After(pointer.Modified): // S3 lists finer times than it sends.
			recent = append(recent, hash)
		}
	}
	if len(recent) == 0 {
		return unneeded, nil
	}
	named, err := t.blobsOf(ctx, old)
	if err != nil && !errors.Is(err, errDamaged) {
		return nil, err
	}
	return append(unneeded, slices.DeleteFunc(recent, func(hash release.Hash) bool { return !named[hash] })...), nil
}

// blobsOf goes on past a damaged manifest, and then returns that damage beside the others' blobs.
func (t *turn) blobsOf(ctx context.Context, releases []release.Hash) (blobs map[release.Hash]bool, damage error) {
	blobs = map[release.Hash]bool{}
	for _, id := range releases {
		manifest, err := readManifest(ctx, t.bucket, id)
		if errors.Is(err, errDamaged) {
			damage = err
		} else if err != nil {
			return nil, err
		}
		maps.Copy(blobs, manifest.Blobs())
	}
	return blobs, damage
}
