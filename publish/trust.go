package publish

import (
	"context"
	"encoding/json"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

const (
	// allowedSkew is how far this machine's clock may be from the store's.
	allowedSkew = 5 * time.Minute
	// The time is believed from a little before it was last believed,
	// until a server has been off for long, or a site without one has not been published for very long.
	allowedStepBack = time.Hour
	longestOff      = 7 * day
	longestQuiet    = 365 * day
	watchInterval   = 10 * time.Minute
	day             = 24 * time.Hour
)

// expectation is stored as db.ClockExpected.
type expectation struct {
	Believed time.Time `json:"believed"`
	Until    time.Time `json:"until"`
}

// expecting is what to store when now is believed.
func (p *Publisher) expecting(now time.Time) string {
	gap := longestQuiet
	if p.running.Load() {
		gap = longestOff
	}
	return expectation{now, now.Add(gap)}.String()
}

func (e expectation) String() string {
	stored, _ := json.Marshal(e) // Times of this era always encode.
	return string(stored)
}

// judgeClock sets t.doubt if the clock is implausible, and then also t.now, if a better time is known.
func (p *Publisher) judgeClock(ctx context.Context, t *turn) error {
	const layout = "2006-01-02 15:04 UTC"
	says := t.now.UTC().Format(layout)
	if !t.storeDate.IsZero() && t.now.Sub(t.storeDate).Abs() > allowedSkew {
		t.doubt = model.Say("This server's clock says %s, and the storage's says %s. Set the server's clock right.", says, t.storeDate.UTC().Format(layout))
		t.now = t.storeDate.UTC()
		return nil
	}
	stored, err := p.store.Option(ctx, db.ClockExpected)
	if err != nil || t.live.Row == 0 {
		return err
	}
	var expected expectation
	if json.Unmarshal([]byte(stored), &expected) != nil {
		expected = expectation{t.live.Delivery.LiveAt, t.live.Delivery.LiveAt.Add(longestQuiet)}
	}
	// A store that agrees excuses a server that was off, but no more: it may share this machine's clock.
	if !t.storeDate.IsZero() {
		expected.Until = expected.Believed.Add(longestQuiet)
	}
	t.expected = expected
	slow := t.now.Before(expected.Believed.Add(-allowedStepBack))
	if slow || t.now.After(expected.Until) {
		t.doubt = model.Say("This server's clock says %s, and it was %s when Imprint last knew the time. Set the clock right, or confirm the date if it is right (on the command line, publish with --trust-clock).",
			says, expected.Believed.UTC().Format(layout))
	}
	if slow {
		t.now = expected.Believed.UTC().Truncate(time.Second)
	}
	return nil
}

// doubtfulClock is the refusal to do what only the time calls for, or what cannot be taken back.
type doubtfulClock struct{ model.Message }

func (d doubtfulClock) Unwrap() error { return d.Message }

// beginByClock is begin for what only the time calls for: on the live hosting, and not while the clock is doubted.
func (p *Publisher) beginByClock(ctx context.Context) (t *turn, unlock func(), err error) {
	t, unlock, err = p.begin(ctx, p.liveHosting)
	if err != nil {
		return nil, nil, err
	}
	if err := t.trustClock(); err != nil {
		unlock()
		return nil, nil, err
	}
	return t, unlock, nil
}

// trustClock refuses while the clock is implausible.
func (t *turn) trustClock() error {
	if t.doubt.IsZero() {
		return nil
	}
	return doubtfulClock{t.doubt}
}

// ClockDoubt says why the server does not believe its clock, if it does not.
// Schedules, sunsets and the daily prune then wait.
func (p *Publisher) ClockDoubt() model.Message {
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	return p.clock.doubt
}

func (p *Publisher) setClockDoubt(doubt model.Message) {
	p.clock.mu.Lock()
	defer p.clock.mu.Unlock()
	if p.clock.doubt.IsZero() && !doubt.IsZero() {
		p.config.Log.Warn("schedules and sunsets wait, because the clock is implausible", "cause", doubt.Error())
	}
	if doubt.IsZero() && !p.clock.doubt.IsZero() {
		clear(p.clock.retries) // What waited for the clock need not sit out its pause.
	}
	p.clock.doubt = doubt
}

// readClock needs no lock.
func (p *Publisher) readClock(ctx context.Context) (*turn, error) {
	h, err := p.liveHosting(ctx)
	if err != nil {
		return nil, err
	}
	t, err := p.readPointer(ctx, h)
	if err != nil {
		return nil, err
	}
	t.live, err = p.store.LiveRelease(ctx)
	if err != nil {
		return nil, err
	}
	return t, p.judgeClock(ctx, t)
}

// KnownTime judges the clock afresh. If that is not believed, now is a better time where one is known.
func (p *Publisher) KnownTime(ctx context.Context) (now time.Time, believed bool, err error) {
	t, err := p.readClock(ctx)
	if err != nil {
		return p.store.Now(), false, err
	}
	return t.now, t.doubt.IsZero(), nil
}

// watchClock notes the time while it is plausible, so that a leap shows after a restart.
func (p *Publisher) watchClock(ctx context.Context) error {
	moved := p.Moved()
	t, err := p.readClock(ctx)
	if bucket.CauseOf(err) == bucket.ClockSkew {
		p.setClockDoubt(Explain(err))
	}
	if err != nil {
		return err
	}
	p.noteStranger(t.stranger, moved)
	p.setClockDoubt(t.doubt)
	if !t.doubt.IsZero() {
		return nil
	}
	return p.store.SetOption(ctx, db.ClockExpected, p.expecting(t.now))
}

// TrustClock takes a person's word that the clock is right. It cannot overrule a store's own clock.
func (p *Publisher) TrustClock(ctx context.Context, actor model.Actor) error {
	if err := actor.MayPublish(); err != nil {
		return err
	}
	t, err := p.readClock(ctx)
	if err != nil {
		return err
	}
	if !t.doubt.IsZero() && t.expected.Until.IsZero() { // Only the store's word was needed.
		return t.doubt
	}
	now := p.store.Now().UTC()
	if err := p.store.SetOption(ctx, db.ClockExpected, p.expecting(now)); err != nil {
		return err
	}
	p.setClockDoubt(model.Message{})
	if t.doubt.IsZero() {
		return nil
	}
	return p.store.Audit(ctx, actor, model.ClockTrusted, now.Format(time.DateOnly), "")
}
