// Package publish takes content from the store to the bucket: review, publish, rollback and
// schedule, with check and prune beside them.
package publish

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/memo"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/cdn"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// Config is what a Publisher is started with.
type Config struct {
	// Flags override what the database remembers, and a successful publish remembers them.
	Flags Flags
	// EdgeURL is the base URL of a directory bucket that was given none.
	EdgeURL string
	CDN     cdn.Config
	// PurgeDelay is how long after the pointer moves the CDN is purged. Sooner than the edges
	// follow, it would fetch the old release again, and keep it.
	PurgeDelay time.Duration
	// Getenv supplies the S3 keys.
	Getenv func(string) string
	// Build names this program, so that a review can tell what an upgrade changed.
	Build string
	Log   *slog.Logger
	// WrapBucket lets a test watch or break the bucket.
	WrapBucket func(bucket.Bucket) bucket.Bucket
}

// Publisher is safe for concurrent use, also beside other processes on the same data folder.
type Publisher struct {
	store  *db.Store
	config Config
	// inboxKey is the public one, for manifests.
	inboxKey []byte
	// wake tells Run that the pointer has moved.
	wake    chan struct{}
	running atomic.Bool
	// lockWait is how long an operation waits for another to finish.
	lockWait time.Duration

	hostings  memo.Last[Flags, *Hosting]
	ledgers   memo.Last[int64, ledger.Ledger]
	manifests memo.Last[manifestKey, *release.Manifest]
	drafts    memo.Last[draftKey, *Draft]
	sharing   memo.Last[sharingKey, render.Shared]
	sizes     memo.Last[sizeKey, int64]
	memories  memo.Last[int64, *render.Memory]
	// These count what this process has done that the keys above cannot otherwise show.
	prunes, memoryResets atomic.Int64

	clock clockState
}

// New returns a Publisher. It refuses hosting that could never work, without touching the bucket.
func New(ctx context.Context, store *db.Store, config Config) (*Publisher, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if err := config.CDN.Validate(); err != nil {
		return nil, err
	}
	key, err := store.InboxKey(ctx)
	if err != nil {
		return nil, err
	}
	p := &Publisher{
		store: store, config: config, inboxKey: key.Public(), wake: make(chan struct{}, 1), lockWait: lockWait,
	}
	p.clock.retries = map[Duty]model.Retry{}
	_, err = p.Hosting(ctx)
	return p, err
}

// Ledger returns a release's ledger. The zero release has the zero ledger.
func (p *Publisher) Ledger(ctx context.Context, r model.Release) (ledger.Ledger, error) {
	return p.ledgers.Get(r.Row, func() (ledger.Ledger, error) { return readLedger(ctx, p.store, r) })
}

func readLedger(ctx context.Context, store *db.Store, r model.Release) (l ledger.Ledger, err error) {
	if r.Row == 0 {
		return l, nil
	}
	stored, err := store.ReleaseLedger(ctx, r)
	if err == nil {
		err = json.Unmarshal(stored, &l)
	}
	if err != nil {
		return l, fmt.Errorf("read the ledger of release %d: %w", r.Number, err)
	}
	return l, nil
}

type manifestKey struct {
	hosting *Hosting
	id      release.Hash
}

// manifest is readManifest, remembered.
func (p *Publisher) manifest(ctx context.Context, h *Hosting, id release.Hash) (*release.Manifest, error) {
	return p.manifests.Get(manifestKey{h, id}, func() (*release.Manifest, error) {
		return readManifest(ctx, h.bucket, id)
	})
}
