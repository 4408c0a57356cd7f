package publish

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

const tickInterval = 2 * time.Second

// Duty is one kind of work that the server does by itself. Each fails and is retried apart from the others.
type Duty string

// The duties.
const (
	Schedules Duty = "publish a schedule"
	// Sunsets includes the renewal of security.txt.
	Sunsets Duty = "publish a sunset or a renewal"
	// Delivery is the plain copy, the purge and the confirmation of the live release.
	Delivery Duty = "deliver the live release"
	Pruning  Duty = "prune the bucket"

	settling Duty = "learn whether a publish landed"
	watching Duty = "check the clock"
)

// longestPause is the most that back-off puts between two attempts.
func (d Duty) longestPause() time.Duration {
	if d == Delivery || d == Pruning {
		return time.Hour
	}
	return 2 * time.Minute
}

// clockState is what is going wrong with the server's own work.
type clockState struct {
	mu      sync.Mutex
	retries map[Duty]model.Retry
	doubt   model.Message
	// stranger says that the live release is not this database's, as of the pointer's move at strangerAt.
	stranger   model.Message
	strangerAt time.Time
}

// Retry says whether a duty is failing, and when it is tried next.
func (p *Publisher) Retry(duty Duty) model.Retry {
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	return p.clock.retries[duty]
}

// ClockFault says why a sunset or a renewal that is due has not been published.
func (p *Publisher) ClockFault() model.Message { return p.Retry(Sunsets).Fault }

// Estranged says why this database cannot publish to its bucket, if the server has found that it cannot.
func (p *Publisher) Estranged() model.Message {
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	if !p.Moved().Equal(p.clock.strangerAt) { // Someone has taken over since.
		return model.Message{}
	}
	return p.clock.stranger
}

func (p *Publisher) noteStranger(stranger *Stranger, moved time.Time) {
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	p.clock.stranger, p.clock.strangerAt = model.Message{}, moved
	if stranger != nil {
		p.clock.stranger = stranger.Message
	}
}

// record notes how an attempt ended, and returns its error. Pauses go by the system's steady clock, not by the date.
func (p *Publisher) record(duty Duty, err error) error {
	if doubt, doubted := errors.AsType[doubtfulClock](err); doubted {
		p.setClockDoubt(doubt.Message)
	}
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	if err == nil {
		delete(p.clock.retries, duty)
	} else {
		p.clock.retries[duty] = p.clock.retries[duty].After(Explain(err), time.Now(), duty.longestPause())
	}
	return err
}

// attempt does a duty unless it is pausing after a failure.
func (p *Publisher) attempt(ctx context.Context, duty Duty, work func(context.Context) error) {
	if p.Retry(duty).Waiting(time.Now()) {
		return
	}
	if err := p.record(duty, work(ctx)); err != nil && ctx.Err() == nil {
		p.config.Log.Error("cannot "+string(duty), "error", err, "next", p.Retry(duty).Next.Format(time.RFC3339))
	}
}

// Run does what happens with time, until ctx ends: every duty, and confirming each new release.
func (p *Publisher) Run(ctx context.Context) {
	p.running.Store(true)
	defer p.running.Store(false)
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(func() { p.runUpkeep(ctx) })
	var followed int64
	stop := func() {}
	defer func() { stop() }()
	for first := true; ; first = false {
		p.attempt(ctx, settling, p.settle)
		p.attempt(ctx, Schedules, p.runSchedules)
		p.attempt(ctx, Sunsets, p.publishDue)
		if live, err := p.store.LiveRelease(ctx); err == nil && live.Delivery.Write != followed {
			stop()
			_ = p.record(Delivery, nil)
			following, cancel := context.WithTimeout(ctx, ConfirmTimeout)
			followed, stop = live.Delivery.Write, cancel
			background.Go(func() { p.follow(following, first) })
		}
		select {
		case <-ctx.Done():
			return
		case <-p.wake:
		case <-time.After(tickInterval):
		}
	}
}

// runUpkeep does the duties that can take minutes, which a schedule must not wait for.
func (p *Publisher) runUpkeep(ctx context.Context) {
	var watched time.Time
	for {
		if time.Since(watched) > watchInterval || !p.ClockDoubt().IsZero() && time.Since(watched) > 5*tickInterval {
			p.attempt(ctx, watching, p.watchClock)
			watched = time.Now()
		}
		p.attempt(ctx, Delivery, p.retryDelivery)
		p.attempt(ctx, Pruning, p.PruneDaily)
		select {
		case <-ctx.Done():
			return
		case <-time.After(tickInterval):
		}
	}
}

// Tick settles a write whose result was unknown, then publishes whatever has fallen due. It never pauses.
func (p *Publisher) Tick(ctx context.Context) error {
	settleErr := p.record(settling, p.settle(ctx))
	schedulesErr := p.record(Schedules, p.runSchedules(ctx))
	sunsetsErr := p.record(Sunsets, p.publishDue(ctx))
	return cmp.Or(settleErr, schedulesErr, sunsetsErr)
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
	t, unlock, err := p.beginByClock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	request := Request{Actor: model.Clock(), OwnNote: model.Say("A sunset or a renewal fell due")}
	_, err = p.release(ctx, t, plan{Request: request, action: model.Published, snapshot: t.state.Live, unchecked: true})
	return err
}
