package publish

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
)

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

func (t *turn) notServing() error {
	switch {
	case t.stranger != nil:
		return t.stranger
	case t.live.Row == 0:
		return model.Say("Nothing has been published yet. Publish first.")
	}
	return model.Say("The live release is not whole in %s. Publish again, or run `imprint check --repair`.", t.Bucket.String())
}
