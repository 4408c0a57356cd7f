package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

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
