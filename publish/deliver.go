package publish

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/cdn"
	"github.com/imprint-cms/imprint/publish/mirror"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	// ConfirmTimeout outlasts a cache that was not purged: max-age plus stale-while-revalidate.
	ConfirmTimeout = 150 * time.Second
	confirmPause   = 250 * time.Millisecond
)

func (h *Hosting) delivers() bool { return h.Mirror != nil || h.Purges != "" }

// deliver brings the plain copy and the CDN into step with a release that has just gone live.
// A failure is recorded with the release, and never undoes or hides the publish.
func (p *Publisher) deliver(
	ctx context.Context, t *turn, manifest *release.Manifest, result Result, progress Reporter,
) Result {
	if !t.delivers() {
		return result
	}
	progress.stage(Delivering)
	result = p.syncCopy(ctx, t, manifest, result)
	if result.MirrorFailed {
		return result // A purge would only fetch the old files again.
	}
	var paths []string
	// After a failed or missed purge, or with new error documents, the list of changed paths is not enough.
	upToDate := t.pending == 0 && t.live.Delivery.Fault.IsZero() && !t.live.Delivery.Unsent
	if upToDate && t.manifest != nil && t.manifest != manifest {
		if difference := release.Diff(t.manifest, manifest); !difference.Rules {
			paths = difference.Paths()
		}
	}
	if t.Purges != "" {
		select {
		case <-time.After(min(time.Until(p.Moved().Add(p.config.PurgeDelay)), p.config.PurgeDelay)):
		case <-ctx.Done(): // The purge then fails, which is recorded.
		}
	}
	if err := p.config.CDN.Purge(ctx, t.BaseURL, release.Hash(result.Release.Hash), paths); err != nil {
		fault := model.Say("The CDN could not be purged: %s", Explain(err))
		return p.recordFault(ctx, p.store.RecordUnsent, result, fault)
	}
	return p.recordSent(ctx, result)
}

func (p *Publisher) recordSent(ctx context.Context, result Result) Result {
	delivery := &result.Release.Delivery
	if !delivery.Unsent {
		return result
	}
	delivery.Unsent, delivery.Fault = false, model.Message{}
	if err := p.store.RecordSent(context.WithoutCancel(ctx), delivery.Write); err != nil {
		p.config.Log.Error("cannot record a delivery", "error", err)
	}
	return result
}

// catchUp is deliver for a release that was live already. One that has only now been found to
// have landed, or is unsent, needs all of it; otherwise only the plain copy can be behind, as it may be new.
func (p *Publisher) catchUp(ctx context.Context, t *turn, result Result, progress Reporter) Result {
	if t.pending != 0 || t.live.Delivery.Unsent {
		return p.deliver(ctx, t, t.manifest, result, progress)
	}
	return p.syncCopy(ctx, t, t.manifest, result)
}

func (p *Publisher) syncCopy(ctx context.Context, t *turn, manifest *release.Manifest, result Result) Result {
	if t.Mirror == nil {
		return result
	}
	if _, err := mirror.Sync(ctx, t.bucket, manifest, t.plainCopy, !t.Mirror.IsS3()); err != nil {
		result.MirrorFailed = true
		fault := model.Say("The plain copy could not be updated: %v", Explain(err))
		return p.recordFault(ctx, p.store.RecordUnsent, result, fault)
	}
	return result
}

func (p *Publisher) recordFault(
	ctx context.Context, record func(context.Context, int64, model.Message) error, result Result,
	fault model.Message,
) Result {
	result.Release.Delivery.Fault = fault
	p.config.Log.Warn("published, not yet confirmed", "number", result.Release.Number, "cause", fault.Error())
	if err := record(context.WithoutCancel(ctx), result.Release.Delivery.Write, fault); err != nil {
		p.config.Log.Error("cannot record a delivery fault", "error", err)
	}
	return result
}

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

func (t *turn) notServing() error {
	switch {
	case t.stranger != nil:
		return t.stranger
	case t.live.Row == 0:
		return model.Say("Nothing has been published yet. Publish first.")
	}
	return model.Say("The live release is not whole in %s. Publish again, or run `imprint check --repair`.", t.Bucket.String())
}

// Mirror writes the live release at its real paths, once.
func (p *Publisher) Mirror(ctx context.Context, target string) (mirror.Result, error) {
	t, unlock, err := p.begin(ctx, p.Hosting)
	if err != nil {
		return mirror.Result{}, err
	}
	defer unlock()
	location, opened, err := p.openCopy(ctx, t.Hosting, target)
	if err != nil {
		return mirror.Result{}, err
	}
	if !t.serving() {
		return mirror.Result{}, t.notServing()
	}
	return mirror.Sync(ctx, t.bucket, t.manifest, opened, !location.IsS3())
}
