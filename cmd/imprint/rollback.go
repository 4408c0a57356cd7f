package main

import "github.com/imprint-cms/imprint/publish"

type rollbackCommand struct {
	Number int `arg:"" help:"The release's number, from imprint releases."`
	releaseFlags
}

func (rollbackCommand) Help() string {
	return example("Drafts stay as they are. The items that it undoes are held back from later publishes until they are edited.", "imprint rollback 12")
}

func (c rollbackCommand) Run(p *process) error {
	return c.release(p, func(publisher *publish.Publisher, request publish.Request) (publish.Result, error) {
		return publisher.Rollback(p.ctx, c.Number, request)
	})
}
