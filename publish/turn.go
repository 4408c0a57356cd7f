package publish

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	lockName  = "publish.lock"
	lockWait  = 2 * time.Minute
	lockRetry = 20 * time.Millisecond
)

func (p *Publisher) lockPath() string { return filepath.Join(p.store.Dir(), lockName) }

// lock lets one publish, rollback, repair or prune run at a time, across processes.
// The system frees it at once if its holder is killed.
func (p *Publisher) lock(ctx context.Context) (unlock func(), err error) {
	waiting, cancel := context.WithTimeout(ctx, p.lockWait)
	defer cancel()
	file := flock.New(p.lockPath(), flock.SetPermissions(0o600))
	if _, err := file.TryLockContext(waiting, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		return nil, passing{model.Say("Another publish, rollback, check or prune is still running. Try again when it has finished.")}
	} else if err != nil {
		return nil, fmt.Errorf("lock %s: %w", p.lockPath(), err)
	}
	return func() { _ = file.Close() }, nil
}

// locked reports whether anyone has the lock just now.
func (p *Publisher) locked() bool {
	file := flock.New(p.lockPath(), flock.SetPermissions(0o600))
	defer func() { _ = file.Close() }()
	free, _ := file.TryLock() // Whoever needs the lock hears of a fault.
	return !free
}

// Moved is when any process last moved the pointer from this data folder. It is cheap enough
// to ask on every request, which lets the edge inside the server follow at once.
func (p *Publisher) Moved() time.Time {
	info, err := os.Stat(p.lockPath())
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (p *Publisher) announceMove() {
	_ = os.Chtimes(p.lockPath(), time.Time{}, time.Now()) // Polling catches up if this fails.
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// turn is what the bucket and the database say is live, read at the start of an operation.
type turn struct {
	*Hosting
	now time.Time
	// storeDate is the store's own time, if it has one. doubt says why this machine's is implausible, if it is.
	storeDate time.Time
	doubt     model.Message
	expected  expectation
	site      string
	// pointer is zero when the bucket has none, or a damaged one. version guards its replacement.
	pointer release.Pointer
	version string
	// stranger is set when the pointer is not one that this database wrote or intended.
	stranger *Stranger
	// pending is an intent that the pointer shows to have landed.
	pending  int64
	sequence int64

	live   model.Release
	state  *model.State
	ledger ledger.Ledger
	// manifest is the one that the pointer names, or nil if it cannot be relied on.
	manifest *release.Manifest
}

// Stranger is the refusal to replace a pointer that this database did not write.
type Stranger struct {
	model.Message
	damaged bool
}

// Unwrap lets the refusal be shown like any other Message.
func (s *Stranger) Unwrap() error { return s.Message }

// begin takes the lock, and brings the database into line with the pointer.
func (p *Publisher) begin(
	ctx context.Context, hosting func(context.Context) (*Hosting, error),
) (t *turn, unlock func(), err error) {
	unlock, err = p.lock(ctx)
	if err != nil {
		return nil, nil, err
	}
	t, err = p.reconcile(ctx, hosting)
	if err == nil {
		err = p.loadLive(ctx, t)
	}
	if err != nil {
		unlock()
	}
	return t, unlock, err
}

// reconcile needs the lock.
func (p *Publisher) reconcile(ctx context.Context, hosting func(context.Context) (*Hosting, error)) (*turn, error) {
	h, err := hosting(ctx)
	if err != nil {
		return nil, err
	}
	t, err := p.readPointer(ctx, h)
	if err == nil && t.pending != 0 {
		_, err = p.store.Land(ctx, t.pending)
		p.announceMove()
	}
	return t, err
}

func (p *Publisher) readPointer(ctx context.Context, h *Hosting) (*turn, error) {
	object, err := h.bucket.Get(ctx, release.PointerKey)
	t := &turn{Hosting: h, now: p.store.Now().UTC().Truncate(time.Second)}
	absent := errors.Is(err, bucket.ErrNotFound)
	if err != nil && !absent {
		return nil, fmt.Errorf("read the pointer in %s: %w", h.Bucket, err)
	}
	writes, err := p.store.PointerWrites(ctx, h.name)
	if err != nil {
		return nil, err
	}
	t.site, err = p.store.Option(ctx, db.SiteID)
	if err != nil {
		return nil, err
	}
	for _, write := range writes {
		t.sequence = max(t.sequence, write.Sequence)
	}
	if absent { // There is nobody's site to overwrite.
		return t, nil
	}
	t.version, t.storeDate = object.Version, object.Date
	t.pointer, err = release.ParsePointer(object.Body)
	if errors.Is(err, release.ErrNewerFormat) {
		return nil, err
	} else if err != nil {
		t.stranger = &Stranger{model.Say("The pointer in %s is damaged, so nothing was changed. Run `imprint check --repair`.", h.Bucket.String()), true}
		return t, nil
	}
	t.sequence = max(t.sequence, t.pointer.Sequence)
	t.recognise(writes)
	return t, nil
}

func (t *turn) recognise(writes []db.PointerWrite) {
	if t.pointer.Site != t.site {
		t.stranger = &Stranger{Message: model.Say("%s holds another site, so nothing was changed. Check --bucket. To replace that site with this one, an admin can publish with --take-over.", t.Bucket.String())}
		return
	}
	for _, write := range writes {
		if write.Sequence == t.pointer.Sequence && write.Hash == string(t.pointer.Release) {
			if !write.Landed {
				t.pending = write.ID
			}
			return
		}
	}
	t.stranger = &Stranger{Message: model.Say("The release that is live in %s was not published from this database, so nothing was changed. This happens after a restore, or when two copies share a bucket. To make this database the source, an admin can publish with --take-over.", t.Bucket.String())}
}

// loadLive reads the database and the manifest side by side: on a large site each takes a while.
func (p *Publisher) loadLive(ctx context.Context, t *turn) error {
	manifest := make(chan error, 1)
	go func() {
		var err error
		if t.pointer.Release != "" {
			t.manifest, err = p.manifest(ctx, t.Hosting, t.pointer.Release)
		}
		if errors.Is(err, errDamaged) { // The publish then uploads everything.
			err = nil
		}
		manifest <- err
	}()
	var err error
	t.live, err = p.store.LiveRelease(ctx)
	if err == nil {
		t.ledger, err = p.Ledger(ctx, t.live)
	}
	if err == nil {
		err = p.judgeClock(ctx, t)
	}
	if err == nil {
		t.state, err = p.store.State(ctx)
	}
	return errors.Join(err, <-manifest)
}

// serving reports whether this bucket's pointer names the database's live release, whole.
func (t *turn) serving() bool {
	return t.stranger == nil && t.manifest != nil && string(t.pointer.Release) == t.live.Hash
}
