package publish

import (
	"context"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/mirror"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// build renders a plan and checks it. The output has the live release's time, so that it can
// be compared with that release.
func (p *Publisher) build(ctx context.Context, t *turn, plan plan) (*render.Renderer, *render.Output, model.Problems) {
	plan.Progress.stage(Rendering)
	renderer := render.New(render.Input{
		Snapshot: plan.snapshot, Live: t.ledger, BaseURL: t.BaseURL, Now: t.now, InboxKey: p.inboxKey,
		Beside: t.state, Previous: p.lastSite(), Memory: p.memory(ctx),
	})
	at, have := t.now, t.manifest.Blobs()
	if t.manifest != nil {
		at = t.manifest.CreatedAt
	}
	// A pointer that someone else wrote says nothing reliable about what the bucket holds.
	trusted := t.stranger == nil
	output := renderer.Build(at, func(hash release.Hash) bool {
		return !plan.DryRun && (!trusted || !have[hash] || plan.damaged[hash] != nil)
	}, &t.outlines)
	problems := output.Problems
	for _, change := range plan.changes {
		problems = append(problems, renderer.TranslationWarnings(change.Item, &t.outlines)...)
	}
	if t.Mirror != nil {
		problems = append(problems, needingAnEdge(renderer.Site())...)
	}
	if t.Mirror != nil && !t.Mirror.IsS3() {
		if path := mirror.Unportable(output.Manifest); path != "" {
			page := plan.snapshot.Item(pageAt(renderer.Site(), path))
			problems = append(problems, page.Warning("", mirror.UnportableWarning(path)))
		}
	}
	problems.Sort()
	return renderer, output, problems
}

// needingAnEdge warns of the settings that a plain copy cannot carry out.
func needingAnEdge(site *model.Site) model.Problems {
	var warnings model.Problems
	settings := site.Snapshot.Item(model.KindSettings.ID())
	if site.Settings.Metered {
		warnings = append(warnings, settings.Warning("metering.enforced",
			model.Say("Plain hosting cannot meter requests to the plain copy, though the API says that they are metered.")))
	}
	if site.Settings.Form.Inbox && site.Settings.ContactFormURL == "" {
		warnings = append(warnings, settings.Warning("enquiries.enabled",
			model.Say("Plain hosting cannot take the contact form. If visitors use the plain copy, set a handler instead.")))
	}
	return warnings
}

// pageAt is the page that has a path, or else the navigation.
func pageAt(site *model.Site, path string) model.ItemID {
	for _, page := range site.Pages {
		if slices.Contains(slices.Collect(maps.Values(page.Path)), path) {
			return page.Item
		}
	}
	return model.KindNavigation.ID()
}

// renderAgain renders a release from what it was made of. The same build gives the same bytes.
func (p *Publisher) renderAgain(
	t *turn, r model.Release, snapshot model.Snapshot, own ledger.Ledger, wanted func(release.Hash) bool,
) *render.Output {
	outlines := &t.outlines
	if r.BaseURL != t.BaseURL {
		outlines = &render.Outlines{}
	}
	input := render.Input{Snapshot: snapshot, Live: own, BaseURL: r.BaseURL, Now: r.PublishedAt, InboxKey: p.inboxKey}
	return render.New(input).Build(r.PublishedAt, wanted, outlines)
}
