package main

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

type userResetCommand struct {
	userArgument
	linkFlag
}

func (userResetCommand) Help() string {
	return example("This is the way back in for a locked-out admin.", "imprint user reset anna@example.com")
}

func (c userResetCommand) Run(p *process) error {
	return c.withUser(p, func(store *db.Store, user model.User) error {
		accounts, err := c.accounts(p, store)
		if err != nil {
			return err
		}
		link, err := accounts.Reset(p.ctx, model.CommandLine(), user)
		if err == nil {
			hours := auth.LinkLifetime(user).Hours()
			p.printf("Reset %s. This link sets a new password, once, within %.0f hours:\n%s\n", user.Email, hours, link)
		}
		return err
	})
}
