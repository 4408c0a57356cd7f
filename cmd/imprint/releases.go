package main

import (
	"context"
	"strconv"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/release"
)

type releasesCommand struct {
	JSON bool `name:"json" help:"Print a JSON array."`
	siteFlags
}

func (releasesCommand) Help() string { return example("", "imprint releases --json") }

func (c releasesCommand) Run(p *process) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		if err := c.settle(p, store); err != nil {
			p.warnf("warning: the last publish was cut short, and the bucket cannot say whether it went live: %v\n", err)
		}
		releases, err := store.Releases(p.ctx, 0, -1)
		switch {
		case err != nil:
			return err
		case c.JSON:
			return printReleasesJSON(p, releases)
		case len(releases) == 0:
			p.printf("Nothing has been published yet. Next: imprint publish\n")
			return nil
		}
		rows := [][]string{{"NUMBER", "ID", "STATE", "PUBLISHED", "AUTHOR", "NOTE"}}
		for _, r := range releases {
			rows = append(rows, []string{
				strconv.Itoa(r.Number),
				release.Hash(r.Hash).Short(),
				releaseState(r),
				r.PublishedAt.Format(time.RFC3339),
				r.Author,
				r.Note,
			})
		}
		return p.printTable(rows)
	})
}

// settle asks the bucket only if a write is in doubt, so that listing normally needs no keys.
func (c releasesCommand) settle(p *process, store *db.Store) error {
	if doubt, err := store.PointerInDoubt(p.ctx); err != nil || !doubt {
		return err
	}
	config, err := c.config(p, deliveryFlags{})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(p.ctx, 10*time.Second)
	defer cancel()
	publisher, err := publish.New(ctx, store, config)
	if err != nil {
		return err
	}
	if err := publisher.Reconcile(ctx); err != nil {
		return err
	}
	doubt, err := store.Doubt(ctx)
	if doubt.Missed {
		p.warnf("warning: the last publish, whose outcome was unknown, did not go live: publish again\n")
	} else if !doubt.Since.IsZero() {
		p.warnf("warning: the last publish is not live, but may still arrive: ask again in two minutes, or publish again\n")
	}
	return err
}

func releaseState(r model.Release) string {
	switch {
	case r.RolledBack:
		return "rolled back"
	case !r.Live:
		return ""
	case r.Delivery.ConfirmedAt.IsZero():
		return "live"
	}
	return "live, confirmed"
}

func printReleasesJSON(p *process, releases []model.Release) error {
	type entry struct {
		Number      int       `json:"number"`
		ID          string    `json:"id"`
		Live        bool      `json:"live"`
		PublishedAt time.Time `json:"publishedAt"`
		Author      string    `json:"author"`
		Note        string    `json:"note"`
		RolledBack  bool      `json:"rolledBack"`
	}
	entries := []entry{}
	for _, r := range releases {
		entries = append(entries, entry{r.Number, r.Hash, r.Live, r.PublishedAt, r.Author, r.Note, r.RolledBack})
	}
	return p.printJSON(entries)
}
