package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

type tokenCommand struct {
	Add    tokenAddCommand    `cmd:"" help:"Make a token, and print it this once."`
	List   tokenListCommand   `cmd:"" help:"List the tokens, with their last use."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token at once."`
}

func (tokenCommand) Help() string {
	return example("A token reads and writes drafts in its owner's name. What it writes is held.", "imprint token add anna@example.com --name CI")
}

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

type tokenListCommand struct{ dataFlag }

func (tokenListCommand) Help() string { return example("", "imprint token list") }

func (c tokenListCommand) Run(p *process) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		tokens, err := store.Tokens(p.ctx, 0)
		if err != nil {
			return err
		}
		if len(tokens) == 0 {
			p.printf("There are no tokens.\n")
			return nil
		}
		rows := [][]string{{"ID", "OWNER", "NAME", "EXPIRES", "LAST USED"}}
		for _, token := range tokens {
			expires := timeOrNever(token.ExpiresAt)
			if token.Expired(store.Now()) {
				expires = "expired"
			}
			rows = append(rows, []string{strconv.FormatInt(token.ID, 10), token.Owner, token.Name, expires, timeOrNever(token.UsedAt)})
		}
		return p.printTable(rows)
	})
}

func timeOrNever(at time.Time) string {
	if at.IsZero() {
		return "never"
	}
	return at.Format(time.RFC3339)
}

type tokenRevokeCommand struct {
	Token string `arg:"" name:"id" help:"The token's id in the list, or its owner's address with --name."`
	Name  string `help:"The token's name."`
	dataFlag
}

func (tokenRevokeCommand) Help() string {
	return example("What it has written stays, and stays held.", "imprint token revoke 3", "imprint token revoke anna@example.com --name CI")
}

func (c tokenRevokeCommand) Run(p *process) error {
	if strings.Contains(c.Token, "@") && c.Name == "" {
		return usageError{errors.New("say which of their tokens with --name: `imprint token list` shows them")}
	}
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		tokens, err := store.Tokens(p.ctx, 0)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(tokens, func(token model.Token) bool {
			return strconv.FormatInt(token.ID, 10) == c.Token || strings.EqualFold(token.Owner, c.Token) && token.Name == c.Name
		})
		if i < 0 {
			return errors.New("there is no such token, so nothing was revoked: `imprint token list` shows their ids and names")
		}
		if err := store.RevokeToken(p.ctx, model.CommandLine(), tokens[i].ID); err != nil {
			return err
		}
		p.printf("Revoked %s's token %q.\n", tokens[i].Owner, tokens[i].Name)
		return nil
	})
}
