package main

import (
	"strconv"
	"time"

	"github.com/imprint-cms/imprint/db"
)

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
			rows = append(rows, []string{
				strconv.FormatInt(token.ID, 10), token.Owner, token.Name, expires, timeOrNever(token.UsedAt),
			})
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
