package publish

import (
	"context"
	"time"
)

// latestLanding is how long after its answer a write is waited for. One that lands even later is still recognised.
const latestLanding = 2 * time.Minute

// Reconcile records a write of the pointer that landed without the database hearing of it.
// It reads the bucket only while some write is in doubt.
func (p *Publisher) Reconcile(ctx context.Context) error {
	_, err := p.landPending(ctx)
	return err
}

// HasLanded reports whether the bucket shows a write that the database has yet to record. It changes nothing.
func (p *Publisher) HasLanded(ctx context.Context) (bool, error) {
	if doubt, err := p.store.PointerInDoubt(ctx); err != nil || !doubt {
		return false, err
	}
	h, err := p.Hosting(ctx)
	if err != nil {
		return false, err
	}
	t, err := p.readPointer(ctx, h)
	return err == nil && t.pending != 0, err
}

func (p *Publisher) landPending(ctx context.Context) (landed bool, err error) {
	if doubt, err := p.store.PointerInDoubt(ctx); err != nil || !doubt {
		return false, err
	}
	unlock, err := p.lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()
	// Most often it was a publish in progress, which has now recorded its own outcome.
	if doubt, err := p.store.PointerInDoubt(ctx); err != nil || !doubt {
		return false, err
	}
	t, err := p.reconcile(ctx, p.Hosting)
	if err != nil || t.pending != 0 {
		return err == nil, err
	}
	doubt, err := p.store.Doubt(ctx)
	if err == nil && !doubt.Since.IsZero() && !doubt.Missed && t.now.Sub(doubt.Since) > latestLanding {
		p.config.Log.Warn("the publish whose outcome was unknown did not go live")
		err = p.store.RecordMissed(ctx)
	}
	return false, err
}

// settle is Reconcile, and then the delivery that the release's own publisher never reached.
func (p *Publisher) settle(ctx context.Context) error {
	if landed, err := p.landPending(ctx); !landed {
		return err
	}
	t, unlock, err := p.begin(ctx, p.liveHosting)
	if err != nil {
		return err
	}
	defer unlock()
	if t.serving() {
		p.deliver(ctx, t, t.manifest, Result{Release: t.live}, nil)
	}
	return nil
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
