package main

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

type rollbackCommand struct {
	Number int `arg:"" help:"The release's number, from imprint releases."`
	releaseFlags
}

func (rollbackCommand) Help() string {
	return example("Drafts stay as they are. One that still has text that was undone is held, until that text is changed or marked ready.", "imprint rollback 12")
}

func (c rollbackCommand) Run(p *process) error {
	return c.release(p, func(publisher *publish.Publisher, request publish.Request) (publish.Result, error) {
		result, err := publisher.Rollback(p.ctx, c.Number, request)
		if err != nil || c.DryRun {
			return result, err
		}
		live, err := publisher.Ledger(p.ctx, result.Release)
		for _, service := range live.Retired() {
			isOfService := func(change model.Change) bool { return change.Item == service.Item }
			if slices.ContainsFunc(result.Changes, isOfService) {
				advice := "To stop serving its API document now: imprint versions withdraw-service " + service.Document.ID + " --yes"
				result.Notes = append(result.Notes, model.Verbatim(advice))
			}
		}
		return result, err
	})
}
