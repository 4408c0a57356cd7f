package publish

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/mirror"
	"github.com/imprint-cms/imprint/publish/release"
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
