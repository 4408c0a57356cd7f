package main

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

type tokenAddCommand struct {
	userArgument
	Name string `required:"" help:"What will use it. History shows this name."`
	Days int    `help:"After how many days it expires (default: never)."`
}

func (tokenAddCommand) Help() string {
	return example("The token is alone on standard output.", "imprint token add anna@example.com --name CI --days 90")
}

func (c tokenAddCommand) Run(p *process) error {
	return c.withUser(p, func(store *db.Store, user model.User) error {
		secret, err := auth.New(store, "").AddToken(p.ctx, model.CommandLine(), user, c.Name, c.Days)
		if err == nil {
			p.printf("%s\n", secret)
		}
		return err
	})
}
