package publish

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/cdn"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	// ConfirmTimeout outlasts a cache that was not purged: max-age plus stale-while-revalidate.
	ConfirmTimeout = 150 * time.Second
	confirmPause   = 250 * time.Millisecond
)

// Confirm fetches the base URL until it serves a release or ctx ends, and records the outcome.
func (p *Publisher) Confirm(ctx context.Context, r model.Release) error {
	h, err := p.liveHosting(ctx)
	if err != nil {
		return err
	}
	manifest, err := p.manifest(ctx, h, release.Hash(r.Hash))
	if err == nil {
		err = cdn.Confirm(ctx, r.BaseURL, release.Hash(r.Hash), manifest, confirmPause)
	}
	switch {
	case err == nil:
		return p.store.RecordDelivery(context.WithoutCancel(ctx), r.Delivery.Write, model.Message{})
	case errors.Is(ctx.Err(), context.Canceled): // Giving up says nothing about the site.
		return ctx.Err()
	}
	fault := model.Say("The public address does not serve this release yet: %v", Explain(err))
	p.recordFault(ctx, p.store.RecordDelivery, Result{Release: r}, fault)
	return fault
}

// follow confirms the live release. After a restart it also redoes the plain copy and the purge,
// which may have been cut short. The outcome is recorded with the release.
func (p *Publisher) follow(ctx context.Context, restarted bool) {
	unlock, err := p.lock(ctx) // Its publisher holds this until the purge is done.
	if err != nil {
		return
	}
	live, err := p.store.LiveRelease(ctx)
	unlock()
	switch {
	case err != nil || !live.Delivery.ConfirmedAt.IsZero():
	case live.Delivery.Unsent: // retryDelivery takes it.
	case restarted:
		_ = p.Redeliver(ctx)
	case live.Delivery.Fault.IsZero():
		_ = p.Confirm(ctx, live)
	}
}
