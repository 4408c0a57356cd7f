package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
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

type userAddCommand struct {
	Email         string `arg:"" help:"Their e-mail address, which they sign in with."`
	Role          string `required:"" enum:"editor,publisher,admin" placeholder:"ROLE" help:"editor, publisher or admin."`
	PasswordStdin bool   `help:"Read their password from standard input, instead of printing a one-time link."`
	linkFlag
	dataFlag
}

func (userAddCommand) Help() string {
	return example("", "imprint user add anna@example.com --role publisher", "imprint user add ops@example.com --role admin --password-stdin < password.txt")
}

func (c userAddCommand) Run(p *process) error {
	return c.withStore(p, db.Options{Create: true}, func(store *db.Store) error {
		accounts, err := c.accounts(p, store)
		if err != nil {
			return err
		}
		if !c.PasswordStdin {
			link, err := accounts.Invite(p.ctx, model.CommandLine(), c.Email, model.Role(c.Role))
			if err == nil {
				p.printf("Added %s as %s. This link sets their password, once, within %.0f hours:\n%s\n", c.Email, c.Role, auth.InvitationLifetime.Hours(), link)
			}
			return err
		}
		line, err := bufio.NewReader(io.LimitReader(p.stdin, 4096)).ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		// Windows tools add a byte-order mark and CRLF, neither of which anyone would type.
		password := strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff")
		if err = accounts.Add(p.ctx, model.CommandLine(), c.Email, model.Role(c.Role), password); err == nil {
			p.printf("Added %s as %s.\n", c.Email, c.Role)
		}
		return err
	})
}

type userListCommand struct{ dataFlag }

func (userListCommand) Help() string { return example("", "imprint user list") }

func (c userListCommand) Run(p *process) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error { return printUsers(p, store) })
}

func printUsers(p *process, store *db.Store) error {
	users, err := store.Users(p.ctx)
	if err != nil {
		return err
	}
	if len(users) == 0 {
		p.printf("There are no users. `imprint serve` prints a link that creates the first admin.\n")
		return nil
	}
	rows := [][]string{{"EMAIL", "ROLE", "STATE", "SECOND FACTOR"}}
	for _, user := range users {
		state, factor := "active", "no"
		switch {
		case user.Disabled:
			state = "disabled"
		case user.PasswordHash != "":
		case !user.HasLink(store.Now()):
			state = "link-expired"
		case user.Joined:
			state = "reset"
		default:
			state = "invited"
		}
		if user.HasSecondFactor() {
			factor = "yes"
		}
		rows = append(rows, []string{user.Email, string(user.Role), state, factor})
	}
	return p.printTable(rows)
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
			p.printf("Reset %s. This link sets a new password, once, within %.0f hours:\n%s\n", user.Email, auth.LinkLifetime(user).Hours(), link)
		}
		return err
	})
}

type userDisableCommand struct{ userArgument }

func (userDisableCommand) Help() string { return example("", "imprint user disable anna@example.com") }

func (c userDisableCommand) Run(p *process) error { return c.setDisabled(p, true, "Disabled") }

type userEnableCommand struct{ userArgument }

func (userEnableCommand) Help() string { return example("", "imprint user enable anna@example.com") }

func (c userEnableCommand) Run(p *process) error { return c.setDisabled(p, false, "Enabled") }
