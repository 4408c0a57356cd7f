package main

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

type userAddCommand struct {
	Email         string `arg:"" help:"Their e-mail address, which they sign in with."`
	Role          string `required:"" enum:"editor,publisher,admin" placeholder:"ROLE" help:"editor, publisher or admin."`
	PasswordStdin bool   `help:"Read their password from standard input, instead of printing a one-time link."`
	linkFlag
	dataFlag
}

func (userAddCommand) Help() string {
	return example(
		"",
		"imprint user add anna@example.com --role publisher",
		"imprint user add ops@example.com --role admin --password-stdin < password.txt",
	)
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
		err = accounts.Add(p.ctx, model.CommandLine(), c.Email, model.Role(c.Role), password)
		if err == nil {
			p.printf("Added %s as %s.\n", c.Email, c.Role)
		}
		return err
	})
}
