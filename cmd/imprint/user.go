package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/web/auth"
)

type userCommand struct {
	Add     userAddCommand     `cmd:"" help:"Add a user."`
	List    userListCommand    `cmd:"" help:"List the users."`
	Reset   userResetCommand   `cmd:"" help:"Remove a user's password, second factors and tokens, and print a link to set new ones."`
	Disable userDisableCommand `cmd:"" help:"End a user's sign-ins, void their tokens and links, and pause their schedules."`
	Enable  userEnableCommand  `cmd:"" help:"Let a disabled user sign in again."`
}

func (userCommand) Help() string {
	return example("", "imprint user add anna@example.com --role editor")
}

type linkFlag struct {
	AdminURL string `name:"admin-url" placeholder:"URL" help:"The back-office's address, for the link (default: the one that the server last had)."`
}

func (f linkFlag) accounts(p *process, store *db.Store) (*auth.Accounts, error) {
	remembered, err := store.Option(p.ctx, db.AdminURL)
	if err != nil {
		return nil, err
	}
	origin, err := publish.ParseOrigin(cmp.Or(f.AdminURL, remembered, defaultAdminURL))
	if err != nil {
		return nil, usageError{fmt.Errorf("--admin-url: %w", err)}
	}
	return auth.New(store, origin), nil
}

type userArgument struct {
	Email string `arg:"" help:"The user's e-mail address."`
	dataFlag
}

func (c userArgument) withUser(p *process, work func(*db.Store, model.User) error) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		user, err := store.UserByEmail(p.ctx, strings.TrimSpace(c.Email))
		if errors.Is(err, db.ErrNotFound) {
			return fmt.Errorf("there is no user %s: `imprint user list` shows who there is", c.Email)
		} else if err != nil {
			return err
		}
		return work(store, user)
	})
}

func (c userArgument) setDisabled(p *process, disabled bool, done string) error {
	return c.withUser(p, func(store *db.Store, user model.User) error {
		err := store.SetAccess(p.ctx, model.CommandLine(), user.ID, user.Role, disabled)
		if err == nil {
			p.printf("%s %s.\n", done, user.Email)
		}
		return err
	})
}
