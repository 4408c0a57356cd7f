// Package mirror writes a release at its real paths, for a host that has no edge.
package mirror

import (
	"context"
	"errors"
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
}

// Sync makes target hold the release, reading its blobs from source. It changes only files
// that it wrote itself, and a run that was cut short is finished by the next, whichever release
// that one has. A directory also gets _headers and _redirects. Run one at a time for a target.
func Sync(ctx context.Context, source bucket.Bucket, manifest *release.Manifest, target bucket.Bucket, directory bool) (Result, error) {
	known, err := readState(ctx, target)
	if err != nil {
		return Result{}, err
	}
	m := &mirror{source: source, target: target, directory: directory}
	wanted := layOut(manifest, directory)
	plan, err := m.plan(ctx, known, wanted)
	if err != nil || len(plan.write)+len(plan.remove) == 0 {
		return Result{}, err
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
	if err = m.execute(ctx, plan); err == nil {
		err = stateOf(wanted).write(ctx, target)
	}
	return Result{Written: int(m.written.Load()), Deleted: int(m.deleted.Load())}, err
}

type mirror struct {
	source, target   bucket.Bucket
	directory        bool
	written, deleted atomic.Int64
}

type plan struct {
	write  []file
	remove []string
}

func (m *mirror) plan(ctx context.Context, known state, wanted *layout) (plan, error) {
	var p plan
	var unclaimed, current []file
	for _, f := range wanted.sorted() {
		switch fingerprint, ours := known.Files[f.key]; {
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
	if err := inParallel(ctx, unclaimed, m.checkVacant); err != nil {
		return plan{}, err
	}
	lost, err := m.findLost(ctx, current)
	p.write = slices.Concat(p.write, unclaimed, lost)
	return p, err
}

// checkVacant refuses to overwrite someone else's file.
func (m *mirror) checkVacant(ctx context.Context, f file) error {
	hash, err := m.hashInTarget(ctx, f.key)
	if hash != "" && hash != f.hash {
		return model.Say("The mirror already holds %s, which Imprint did not write. Move that file away, or choose an empty target.", f.key)
	}
	return err
}

// findLost finds files that were removed or edited behind the state's back, as by `rm -r site/*`.
// Each read of S3 is a request, so there one intact file vouches for the rest.
func (m *mirror) findLost(ctx context.Context, files []file) ([]file, error) {
	if !m.directory && len(files) > 0 {
		if hash, err := m.hashInTarget(ctx, files[0].key); err != nil || hash == files[0].hash {
			return nil, err
		}
	}
	found := make(chan file, len(files))
	err := inParallel(ctx, files, func(ctx context.Context, f file) error {
		hash, err := m.hashInTarget(ctx, f.key)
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
func (m *mirror) hashInTarget(ctx context.Context, key string) (release.Hash, error) {
	object, err := m.target.Get(ctx, key)
	if errors.Is(err, bucket.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return release.Sum(object.Body), nil
}

// execute uploads stage by stage, so that no file links to one that is not there yet.
func (m *mirror) execute(ctx context.Context, p plan) error {
	for stage := assets; stage <= proof; stage++ {
		var files []file
		var paths tree
		for _, f := range p.write {
			if f.stage == stage {
				files = append(files, f)
				paths.add(f.key)
			}
		}
		// An old file that stands where a new folder goes, or the reverse, cannot wait until the end.
		var inTheWay, later []string
		for _, key := range p.remove {
			if paths.clashes(key) {
				inTheWay = append(inTheWay, key)
			} else {
				later = append(later, key)
			}
		}
		p.remove = later
		if err := inParallel(ctx, inTheWay, m.remove); err != nil {
			return err
		}
		if err := inParallel(ctx, files, m.write); err != nil {
			return err
		}
	}
	return inParallel(ctx, p.remove, m.remove)
}

func (m *mirror) write(ctx context.Context, f file) error {
	body := f.body
	if body == nil {
		object, err := m.source.Get(ctx, release.BlobKey(f.hash))
		if errors.Is(err, bucket.ErrNotFound) || err == nil && release.Sum(object.Body) != f.hash {
			return model.Say("%s, the blob of %s, is missing or damaged. Run `imprint check --repair`.", release.BlobKey(f.hash), f.key)
		} else if err != nil {
			return err
		}
		body = object.Body
	}
	if err := m.target.Put(ctx, f.key, body, f.meta); err != nil {
		return err
	}
	m.written.Add(1)
	return nil
}

func (m *mirror) remove(ctx context.Context, key string) error {
	if err := m.target.Delete(ctx, key); err != nil {
		return err
	}
	m.deleted.Add(1)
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
