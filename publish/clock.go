package publish

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

const (
	tickInterval = 2 * time.Second
	// retryInterval spaces out attempts at something that has failed.
	retryInterval = time.Minute
)

// clockState is what went wrong with the clock's own work, which no schedule records.
type clockState struct {
	mu    sync.Mutex
	fault model.Message
}

// ClockFault says why a sunset or a renewal that is due has not been published.
func (p *Publisher) ClockFault() model.Message {
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	return p.clock.fault
}

// liveHosting is where the live release is, whatever flags await a person's publish.
func (p *Publisher) liveHosting(ctx context.Context) (*Hosting, error) {
	h, err := p.Hosting(ctx)
	if err != nil {
		return nil, err
	}
	live, err := p.store.LiveRelease(ctx)
	if err != nil {
		return nil, err
	}
	if changes, err := p.hostingChanges(ctx, h, live); err != nil || len(changes) == 0 {
		return h, err
	}
	flags, err := p.remembered(ctx)
	if err != nil {
		return nil, err
	}
	flags.BaseURL = live.BaseURL
	return p.hosting(ctx, flags)
}

// Run does what happens with time, until ctx ends: Tick, and confirming each new release.
func (p *Publisher) Run(ctx context.Context) {
	var confirming sync.WaitGroup
	defer confirming.Wait()
	var (
		followed int64
		retryAt  time.Time
	)
	stop := func() {}
	defer func() { stop() }()
	for first := true; ; first = false {
		if time.Now().After(retryAt) {
			if err := p.Tick(ctx); err != nil && ctx.Err() == nil {
				p.config.Log.Error("cannot publish by the clock", "error", err)
				retryAt = time.Now().Add(retryInterval)
			}
		}
		if live, err := p.store.LiveRelease(ctx); err == nil && live.Delivery.Write != followed {
			stop()
			following, cancel := context.WithTimeout(ctx, ConfirmTimeout)
			followed, stop = live.Delivery.Write, cancel
			confirming.Go(func() { p.follow(following, first) })
		}
		select {
		case <-ctx.Done():
			return
		case <-p.wake:
		case <-time.After(tickInterval):
		}
	}
}

// follow confirms the live release. After a restart it also redoes the mirror and the purge,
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
	case restarted:
		_ = p.Redeliver(ctx)
	case live.Delivery.Fault.IsZero():
		_ = p.Confirm(ctx, live)
	}
}

// Tick settles a write whose result was unknown, then publishes whatever has fallen due.
func (p *Publisher) Tick(ctx context.Context) error {
	if err := p.settle(ctx); err != nil {
		return err
	}
	schedules, err := p.store.Schedules(ctx)
	if err != nil {
		return err
	}
	for _, schedule := range schedules {
		if schedule.State == model.Waiting && !schedule.RunAt.After(p.store.Now()) {
			if err := p.runSchedule(ctx, schedule.ID); err != nil {
				return err
			}
		}
	}
	err = p.publishDue(ctx)
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	if p.clock.fault = (model.Message{}); err != nil {
		p.clock.fault = Explain(err)
	}
	return err
}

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
	t, err := p.reconcile(ctx, p.Hosting)
	return err == nil && t.pending != 0, err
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

// publishDue publishes a sunset or a renewal from the live snapshot, with no draft in it.
func (p *Publisher) publishDue(ctx context.Context) error {
	live, err := p.store.LiveRelease(ctx)
	if err != nil || live.Row == 0 {
		return err
	}
	ledger, ledgerErr := p.Ledger(ctx, live)
	paused, pausedErr := p.store.Option(ctx, db.ClockPaused)
	if err := errors.Join(ledgerErr, pausedErr); err != nil || paused != "" || !ledger.Due(p.store.Now()) {
		return err
	}
	t, unlock, err := p.begin(ctx, p.liveHosting)
	if err != nil {
		return err
	}
	defer unlock()
	request := Request{Actor: model.Clock(), Note: model.ClockNote}
	_, err = p.release(ctx, t, plan{Request: request, action: model.Published, snapshot: t.state.Live, unchecked: true})
	return err
}
