package main

import (
	"context"
	"errors"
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

type publishCommand struct {
	TrustClock bool     `env:"-" help:"Confirm that this machine's date is right, when Imprint doubts it."`
	All        bool     `xor:"pick" help:"Also publish what is held. What is scheduled, embargoed or unapproved still waits."`
	Only       []string `xor:"pick" env:"-" sep:"none" placeholder:"KEY" help:"Publish only this item, even if it is held or scheduled, but never under embargo or without a required approval. Repeat it for more."`
	releaseFlags
}

func (publishCommand) Help() string {
	return example("It names what it left out, and returns once the pointer is written. A successful publish remembers --bucket, --base-url and --mirror.",
		`imprint publish -m "New retest terms"`,
		"imprint publish --only page.about --only navigation",
		"imprint publish --bucket 's3://site?region=eu-central-1' --base-url https://www.example.com --wait")
}

// pick chooses what goes out.
func (c publishCommand) pick(state *model.State) ([]model.Change, error) {
	switch {
	case len(c.Only) > 0:
		named, err := changesNamed(state, c.Only)
		return slices.DeleteFunc(named, func(change model.Change) bool { return !state.Pending(change.Item) }), err
	case c.All:
		return slices.DeleteFunc(state.Changes(), func(change model.Change) bool {
			readiness := state.Readiness(change.Item)
			waitsForTime := readiness == model.ReadinessScheduled || readiness == model.ReadinessEmbargoed
			return waitsForTime || state.LacksApproval(change.Item)
		}), nil
	}
	return state.Ready(model.CommandLine()), nil
}

func (c publishCommand) Run(p *process) error {
	var leftOut []string
	err := c.release(p, func(publisher *publish.Publisher, request publish.Request) (publish.Result, error) {
		if c.TrustClock && !c.DryRun {
			if err := publisher.TrustClock(p.ctx, request.Actor); err != nil {
				return publish.Result{}, err
			}
		}
		var picked []model.Change
		request.Expect = func(state *model.State) (err error) {
			picked, err = c.pick(state)
			leftOut = describeRest(state, picked)
			return err
		}
		request.Approve = func(*model.State) []model.Change { return picked }
		return publisher.Publish(p.ctx, request)
	})
	if _, blocked := errors.AsType[publish.Blocked](err); len(leftOut) > 0 && (err == nil || blocked) {
		p.printf("Left out (to publish one, name it with --only, unless it is embargoed or unapproved):\n")
		p.printList(leftOut, true)
	}
	return err
}

// describeRest lists the unpublished changes that were not picked.
func describeRest(state *model.State, picked []model.Change) []string {
	isPicked := make(map[model.ItemID]bool, len(picked))
	for _, change := range picked {
		isPicked[change.Item] = true
	}
	rest := slices.DeleteFunc(state.Unpublished(), func(change model.Change) bool { return isPicked[change.Item] })
	if len(rest) == 0 {
		return nil
	}
	var lines []string
	for _, entry := range draftEntries(state, rest, nil) {
		lines = append(lines, fmt.Sprintf("%s (%s)", entry.Key, entry.describeState()))
	}
	return lines
}
