package main

import (
	"errors"

	"github.com/imprint-cms/imprint/publish"
)

type withdrawServiceCommand struct {
	ID  string `arg:"" help:"The retired service's id."`
	Yes bool   `env:"-" help:"Confirm that clients that pinned this id will get a 404."`
	siteFlags
	deliveryFlags
}

func (withdrawServiceCommand) Help() string {
	return example(
		"It publishes at once, with no draft in the release.",
		"imprint versions withdraw-service mobile-pentest --yes",
	)
}

func (c withdrawServiceCommand) Run(p *process) error {
	if !c.Yes {
		return errors.New("this breaks clients that pinned the id, before the sunset that they were promised: add --yes to do it")
	}
	flags := releaseFlags{siteFlags: c.siteFlags, deliveryFlags: c.deliveryFlags}
	return flags.release(p, func(publisher *publish.Publisher, request publish.Request) (publish.Result, error) {
		request.Withdraw = c.ID
		return publisher.Publish(p.ctx, request)
	})
}
