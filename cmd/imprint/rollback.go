package main

import "github.com/imprint-cms/imprint/publish"

type rollbackCommand struct {
	Number int `arg:"" help:"The release's number, from imprint releases."`
	releaseFlags
}

func (rollbackCommand) Help() string {
	return example("Drafts stay as they are. One that still has text that was undone is held, until that text is changed or marked ready.", "imprint rollback 12")
}

func (c rollbackCommand) Run(p *process) error {
	return c.release(p, func(publisher *publish.Publisher, request publish.Request) (publish.Result, error) {
		return publisher.Rollback(p.ctx, c.Number, request)
	})
}
