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

// deliver brings the mirror and the CDN into step with a release that has just gone live.
// A failure is recorded with the release, and never undoes or hides the publish.
func (p *Publisher) deliver(ctx context.Context, t *turn, manifest *release.Manifest, result Result, progress Reporter) Result {
	if t.Mirror == nil && t.Purges == "" {
		return result
	}
	progress.stage(Delivering)
	if result = p.syncMirror(ctx, t, manifest, result); result.MirrorFailed {
		return result // A purge would only fetch the old files again.
	}
	var paths []string
	// After a failed or missed purge, or with new error documents, the list of changed paths is not enough.
	if t.manifest != nil && t.manifest != manifest && t.pending == 0 && t.live.Delivery.Fault.IsZero() {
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
		return p.recordFault(ctx, result, model.Say("The CDN could not be purged: %s", Explain(err)))
	}
	return result
}

// catchUp is deliver for a release that was live already. One that has only now been found to
// have landed was never delivered; otherwise only the mirror can be behind, as it may be new.
func (p *Publisher) catchUp(ctx context.Context, t *turn, result Result, progress Reporter) Result {
	if t.pending != 0 {
		return p.deliver(ctx, t, t.manifest, result, progress)
	}
	return p.syncMirror(ctx, t, t.manifest, result)
}

func (p *Publisher) syncMirror(ctx context.Context, t *turn, manifest *release.Manifest, result Result) Result {
	if t.Mirror == nil {
		return result
	}
	if _, err := mirror.Sync(ctx, t.bucket, manifest, t.mirror, !t.Mirror.IsS3()); err != nil {
		result.MirrorFailed = true
		return p.recordFault(ctx, result, model.Say("The mirror could not be updated: %v", Explain(err)))
	}
	return result
}

func (p *Publisher) recordFault(ctx context.Context, result Result, fault model.Message) Result {
	result.Release.Delivery.Fault = fault
	p.config.Log.Warn("published, not yet confirmed", "number", result.Release.Number, "cause", fault.Error())
	if err := p.store.RecordDelivery(context.WithoutCancel(ctx), result.Release.Delivery.Write, fault); err != nil {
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
	return p.recordFault(ctx, Result{Release: r}, model.Say("The public address does not serve this release yet: %v", Explain(err))).Release.Delivery.Fault
}

// Redeliver tries the mirror, the purge and the confirmation of the live release again.
func (p *Publisher) Redeliver(ctx context.Context) error {
	t, unlock, err := p.begin(ctx, p.liveHosting)
	if err != nil {
		return err
	}
	if !t.serving() {
		unlock()
		return t.notServing()
	}
	t.live.Delivery.Fault = model.Message{}
	result := p.deliver(ctx, t, t.manifest, Result{Release: t.live}, nil)
	unlock()
	if fault := result.Release.Delivery.Fault; !fault.IsZero() {
		return fault
	}
	return p.Confirm(ctx, t.live)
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
	location, opened, err := p.openMirror(ctx, t.Hosting, target)
	if err != nil {
		return mirror.Result{}, err
	}
	if !t.serving() {
		return mirror.Result{}, t.notServing()
	}
	return mirror.Sync(ctx, t.bucket, t.manifest, opened, !location.IsS3())
}
