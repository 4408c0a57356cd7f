package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

// releaseFlags are for a command that moves the pointer.
type releaseFlags struct {
	DryRun   bool   `help:"Show what would change, and change nothing."`
	Note     string `short:"m" placeholder:"NOTE" help:"A note to keep with the release."`
	Wait     bool   `help:"Also wait until the base URL serves the release."`
	TakeOver bool   `env:"-" help:"Replace a live site that this database did not publish, keeping its promises to API clients."`
	siteFlags
	deliveryFlags
}

// release runs a publish or a rollback, and reports it.
func (f releaseFlags) release(p *process, do func(*publish.Publisher, publish.Request) (publish.Result, error)) error {
	tuneCollector(p)
	return f.withPublisher(p, f.deliveryFlags, func(publisher *publish.Publisher) error {
		progress, done := p.progress()
		result, err := do(publisher, publish.Request{
			Actor: model.CommandLine(), Note: f.Note, TakeOver: f.TakeOver, DryRun: f.DryRun, Progress: progress,
		})
		done()
		if err != nil {
			return err
		}
		f.report(p, result)
		fault := result.Release.Delivery.Fault
		switch {
		case f.DryRun:
			return nil
		case result.MirrorFailed || f.Wait && !result.Unchanged && !fault.IsZero():
			return notConfirmed(fault)
		case f.Wait:
			return confirm(p, publisher, result.Release)
		case !result.Unchanged && !fault.IsZero():
			p.warnf("Published, not yet confirmed. %v\n%s\n", fault, retryAdvice)
		}
		return nil
	})
}

// retryAdvice has --wait in it, because a publish without it would mend the plain copy but not purge or confirm.
const retryAdvice = "To retry: imprint publish --wait"

func notConfirmed(cause error) error {
	return fmt.Errorf("published, not yet confirmed: %w\n%s", cause, retryAdvice)
}

func confirm(p *process, publisher *publish.Publisher, live model.Release) error {
	ctx, cancel := context.WithTimeout(p.ctx, publish.ConfirmTimeout)
	defer cancel()
	p.printf("Waiting for %s to serve it.\n", live.BaseURL)
	var err error
	if live.Delivery.Fault.IsZero() {
		err = publisher.Confirm(ctx, live)
	} else {
		err = publisher.Redeliver(ctx)
	}
	if err != nil {
		return notConfirmed(err)
	}
	p.printf("Live, confirmed at %s.\n", live.BaseURL)
	return nil
}

func (f releaseFlags) report(p *process, result publish.Result) {
	for i, warning := range result.Warnings {
		if i == screenful && !f.DryRun {
			p.warnf("warning: and %d more, which --dry-run lists before a publish\n", len(result.Warnings)-i)
			break
		}
		p.warnf("warning: %v\n", warning)
	}
	for _, note := range slices.Concat(result.Hosting, result.Notes) {
		p.printf("%v\n", note)
	}
	d := result.Difference
	paths := fmt.Sprintf("%s added, %d changed, %d removed",
		count(len(d.Added), "path"), len(d.Changed), len(d.Removed))
	switch {
	case result.Unchanged && len(result.Hosting) > 0 && f.DryRun:
		p.printf("Dry run: only the hosting would change.\n")
	case result.Unchanged && len(result.Hosting) > 0:
		p.printf("Only the hosting changed: release %d is live.\n", result.Release.Number)
	case result.Unchanged:
		p.printf("Nothing changed: release %d is live.\n", result.Release.Number)
	case f.DryRun:
		p.printList(d.Paths(), true)
		p.printf("Dry run: %s would change the site (%s).\n", count(len(result.Changes), "item"), paths)
	default:
		p.printf("Release %d is live at %s (%s; %s uploaded).\n",
			result.Release.Number, result.Release.BaseURL, paths, count(result.Uploaded, "file"))
	}
}
