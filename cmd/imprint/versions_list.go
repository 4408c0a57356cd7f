package main

import (
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/publish"
)

type versionsListCommand struct{ dataFlag }

func (versionsListCommand) Help() string { return example("", "imprint versions list") }

func (c versionsListCommand) Run(p *process) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		lifecycle, err := publish.ReadLifecycle(p.ctx, store)
		if err != nil {
			return err
		}
		rows := [][]string{{"VERSION", "LIVE", "AFTER THE NEXT PUBLISH"}}
		for _, v := range lifecycle.Versions {
			live, next := publish.DescribeVersion(v.Live), publish.DescribeVersion(v.Next)
			rows = append(rows, []string{v.Name, live.Error(), next.Error()})
		}
		if err := p.printTable(rows); err != nil {
			return err
		}
		for _, service := range lifecycle.Retired {
			sunset := service.SunsetAt.Format(time.DateOnly)
			p.printf("The retired service %s is served until %s.\n", service.Document.ID, sunset)
		}
		for _, problem := range lifecycle.Problems {
			p.printf("Problem: %v\n", problem.Fix)
		}
		return nil
	})
}
