package publish

import (
	"context"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// Redeliver tries the plain copy, the purge and the confirmation of the live release again.
func (p *Publisher) Redeliver(ctx context.Context) error {
	live, err := p.resend(ctx, true)
	if err != nil {
		return err
	}
	return p.Confirm(ctx, live)
}

// resend does the plain copy and the purge: always, or only if they are still to do once it has the lock.
func (p *Publisher) resend(ctx context.Context, always bool) (model.Release, error) {
	t, unlock, err := p.begin(ctx, p.liveHosting)
	if err != nil {
		return model.Release{}, err
	}
	defer unlock()
	if !t.serving() {
		return t.live, t.notServing()
	}
	if !always && !t.live.Delivery.Unsent {
		return t.live, nil
	}
	t.live.Delivery.Fault = model.Message{}
	if fault := p.deliver(ctx, t, t.manifest, Result{Release: t.live}, nil).Release.Delivery.Fault; !fault.IsZero() {
		return t.live, fault
	}
	return t.live, p.store.RecordSent(ctx, t.live.Delivery.Write) // Also if there is no longer anything to send to.
}

// retryDelivery repeats what failed for the live release. A confirmation alone causes no new purge.
func (p *Publisher) retryDelivery(ctx context.Context) error {
	live, err := p.store.LiveRelease(ctx)
	switch {
	case err != nil || live.Delivery.Fault.IsZero() && !live.Delivery.Unsent:
		return err
	case !live.Delivery.Fault.IsZero() && !p.Retry(Delivery).Failing(): // The publish itself made the first attempt.
		return live.Delivery.Fault
	case live.Delivery.Unsent && live.Delivery.Fault.IsZero() && p.locked(): // Its publisher may be at it.
		return nil
	case live.Delivery.Unsent:
		sent, err := p.resend(ctx, false)
		if err != nil && live.Delivery.Fault.IsZero() && ctx.Err() == nil {
			return errors.Join(err, p.store.RecordUnsent(ctx, live.Delivery.Write, Explain(err)))
		} else if err != nil {
			return err
		}
		live = sent
	}
	ctx, cancel := context.WithTimeout(ctx, ConfirmTimeout)
	defer cancel()
	return p.Confirm(ctx, live)
}
