// Package mirror writes the plain copy: a release at its real paths, for plain hosting, which has no edge.
//
// Elsewhere a mirror is only a page's Markdown. The path of this package and its exported names are released,
// and so keep their spelling.
package mirror

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

const parallelRequests = 16

// Result counts the files that a Sync changed, also when it stopped early.
type Result struct {
	Written, Deleted int
	// Unportable is a path in a directory that Windows could not store, if there is one.
	Unportable string
}

// Sync makes target hold the release, reading its blobs from source. It changes only files
// that it wrote itself, and a run that was cut short is finished by the next, whichever release
// that one has. A directory also gets _headers and _redirects. Run one at a time for a target.
func Sync(
	ctx context.Context, source bucket.Bucket, manifest *release.Manifest, target bucket.Bucket, directory bool,
) (Result, error) {
	var result Result
	if directory {
		result.Unportable = Unportable(manifest)
	}
	if result.Unportable != "" && runtime.GOOS == "windows" {
		return result, UnportableWarning(result.Unportable)
	}
	known, err := readState(ctx, target)
	if err != nil {
		return Result{}, err
	}
	c := &plainCopy{source: source, target: target, directory: directory}
	wanted := layOut(manifest, directory)
	plan, err := c.plan(ctx, known, wanted)
	if err != nil || len(plan.write)+len(plan.remove) == 0 {
		return result, err
	}

	// Every file about to change is claimed first, so none is orphaned or taken for current after a cut.
	for _, f := range plan.write {
		known.Files[f.key] = uncertain
	}
	for _, key := range plan.remove {
		known.Files[key] = uncertain
	}
	if err := known.write(ctx, target); err != nil {
		return Result{}, err
	}
	err = c.execute(ctx, plan)
	if err == nil {
		err = stateOf(wanted).write(ctx, target)
	}
	result.Written = int(c.written.Load())
	result.Deleted = int(c.deleted.Load())
	return result, err
}

// UnportableWarning says what to do about a path that Unportable found.
func UnportableWarning(path string) model.Message {
	return model.Say("Windows reserves a name in %s, so the plain copy cannot be written or moved there. Change that slug.", path)
}

// plainCopy is one run of Sync.
type plainCopy struct {
	source, target   bucket.Bucket
	directory        bool
	written, deleted atomic.Int64
}

type plan struct {
	write  []file
	remove []string
}

func (c *plainCopy) plan(ctx context.Context, known state, wanted *layout) (plan, error) {
	var p plan
	var unclaimed, current []file
	claimed := map[string]bool{}
	for key := range known.Files {
		claimed[wanted.paths.fold(key)] = true
	}
	for _, f := range wanted.sorted() {
		switch fingerprint, ours := known.Files[f.key]; {
		case !ours && claimed[wanted.paths.fold(f.key)]:
			p.write = append(p.write, f)
		case !ours:
			unclaimed = append(unclaimed, f)
		case fingerprint == f.fingerprint():
			current = append(current, f)
		default:
			p.write = append(p.write, f)
		}
	}
	for key := range known.Files {
		if _, kept := wanted.files[key]; !kept {
			p.remove = append(p.remove, key)
		}
	}
	if err := inParallel(ctx, unclaimed, c.checkVacant); err != nil {
		return plan{}, err
	}
	lost, err := c.findLost(ctx, current)
	p.write = slices.Concat(p.write, unclaimed, lost)
	return p, err
}

// checkVacant refuses to overwrite someone else's file.
func (c *plainCopy) checkVacant(ctx context.Context, f file) error {
	hash, err := c.hashInTarget(ctx, f.key)
	if hash != "" && hash != f.hash {
		return model.Say("The plain copy already holds %s, which Imprint did not write. Move that file away, or choose an empty target.", f.key)
	}
	return err
}

// findLost finds files that were removed or edited behind the state's back, as by `rm -r site/*`.
// Each read of S3 is a request, so there one intact file vouches for the rest.
func (c *plainCopy) findLost(ctx context.Context, files []file) ([]file, error) {
	if !c.directory && len(files) > 0 {
		if hash, err := c.hashInTarget(ctx, files[0].key); err != nil || hash == files[0].hash {
			return nil, err
		}
	}
	found := make(chan file, len(files))
	err := inParallel(ctx, files, func(ctx context.Context, f file) error {
		hash, err := c.hashInTarget(ctx, f.key)
		if hash != f.hash {
			found <- f
		}
		return err
	})
	close(found)
	var lost []file
	for f := range found {
		lost = append(lost, f)
	}
	return lost, err
}

// hashInTarget is empty when there is no such file.
func (c *plainCopy) hashInTarget(ctx context.Context, key string) (release.Hash, error) {
	stream, err := bucket.Reading(c.target).Read(ctx, key, 0)
	if errors.Is(err, bucket.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer func() { _ = stream.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, stream); err != nil {
		return "", err
	}
	return release.Hash(hex.EncodeToString(sum.Sum(nil))), nil
}

// execute uploads stage by stage, so that no file links to one that is not there yet.
func (c *plainCopy) execute(ctx context.Context, p plan) error {
	for stage := assets; stage <= proof; stage++ {
		var files []file
		paths := newTree(c.directory)
		for _, f := range p.write {
			if f.stage == stage {
				files = append(files, f)
				paths.add(f.key)
			}
		}
		// An old file that stands where a new file or folder goes, or the reverse, cannot wait until the end.
		var inTheWay, later []string
		for _, key := range p.remove {
			if paths.clashes(key) {
				inTheWay = append(inTheWay, key)
			} else {
				later = append(later, key)
			}
		}
		p.remove = later
		if err := inParallel(ctx, inTheWay, c.remove); err != nil {
			return err
		}
		if err := inParallel(ctx, files, c.write); err != nil {
			return err
		}
	}
	return inParallel(ctx, p.remove, c.remove)
}

func (c *plainCopy) write(ctx context.Context, f file) error {
	var err error
	if f.body != nil {
		err = c.target.Put(ctx, f.key, f.body, f.meta)
	} else {
		err = c.copyBlob(ctx, f)
	}
	if err == nil {
		c.written.Add(1)
	}
	return err
}

func (c *plainCopy) copyBlob(ctx context.Context, f file) error {
	blob, err := bucket.Reading(c.source).Read(ctx, release.BlobKey(f.hash), 0)
	if err == nil {
		err = bucket.Streaming(c.target).Upload(ctx, f.key, release.Checked(blob, blob.Size, f.hash), f.meta)
		_ = blob.Close()
	}
	if errors.Is(err, bucket.ErrNotFound) || errors.Is(err, release.ErrMismatch) {
		return model.Say("%s, the blob of %s, is missing or damaged. Run `imprint check --repair`.", release.BlobKey(f.hash), f.key)
	}
	return err
}

func (c *plainCopy) remove(ctx context.Context, key string) error {
	if err := c.target.Delete(ctx, key); err != nil {
		return err
	}
	c.deleted.Add(1)
	return nil
}

func inParallel[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	for _, item := range items {
		if running.Err() != nil {
			break
		}
		group.Go(func() error { return do(running, item) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
