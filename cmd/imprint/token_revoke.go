package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type tokenRevokeCommand struct {
	Token string `arg:"" name:"id" help:"The token's id in the list, or its owner's address with --name."`
	Name  string `help:"The token's name."`
	dataFlag
}

func (tokenRevokeCommand) Help() string {
	return example(
		"What it has written stays, and stays held.",
		"imprint token revoke 3",
		"imprint token revoke anna@example.com --name CI",
	)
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
			isNamed := strings.EqualFold(token.Owner, c.Token) && token.Name == c.Name
			return isNamed || strconv.FormatInt(token.ID, 10) == c.Token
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
