package main

import (
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

type versionsCommand struct {
	List            versionsListCommand      `cmd:"" help:"Show each version as it is live and as it will be after the next publish."`
	Enable          versionsEnableCommand    `cmd:"" help:"Switch a version on."`
	Promote         versionsPromoteCommand   `cmd:"" help:"Make a version the current one."`
	Deprecate       versionsDeprecateCommand `cmd:"" help:"Announce a version's sunset, or move it later."`
	WithdrawService withdrawServiceCommand   `cmd:"" help:"Stop serving a retired service's document at once."`
}

func (versionsCommand) Help() string {
	return example("Enable, promote and deprecate change a draft, and take effect with the next publish. To drop that draft: imprint drafts discard versions", "imprint versions enable v2")
}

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
			rows = append(rows, []string{v.Name, publish.DescribeVersion(v.Live).Error(), publish.DescribeVersion(v.Next).Error()})
		}
		if err := p.printTable(rows); err != nil {
			return err
		}
		for _, service := range lifecycle.Retired {
			p.printf("The retired service %s is served until %s.\n", service.Document.ID, service.SunsetAt.Format(time.DateOnly))
		}
		for _, problem := range lifecycle.Problems {
			p.printf("Problem: %v\n", problem.Fix)
		}
		return nil
	})
}

type versionArgument struct {
	Version string `arg:"" help:"v1 or v2."`
	dataFlag
}

func (c versionArgument) change(p *process, change func(*model.Versions) error) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		if err := publish.ChangeVersions(p.ctx, store, model.CommandLine(), change); err != nil {
			return err
		}
		lifecycle, err := publish.ReadLifecycle(p.ctx, store)
		for _, warning := range lifecycle.Warnings {
			p.warnf("warning: %v\n", warning.Fix)
		}
		p.printf("Saved as a draft. Next: imprint publish\n")
		return err
	})
}

type versionsEnableCommand struct{ versionArgument }

func (versionsEnableCommand) Help() string {
	return example("Once published, a version can only go away by being deprecated.", "imprint versions enable v2")
}

func (c versionsEnableCommand) Run(p *process) error {
	return c.change(p, func(v *model.Versions) error { return v.Enable(c.Version) })
}

type versionsPromoteCommand struct{ versionArgument }

func (versionsPromoteCommand) Help() string {
	return example("/api and /openapi.json follow the current version.", "imprint versions promote v2")
}

func (c versionsPromoteCommand) Run(p *process) error {
	return c.change(p, func(v *model.Versions) error { return v.Promote(c.Version) })
}

type versionsDeprecateCommand struct {
	versionArgument
	Sunset string `required:"" placeholder:"YYYY-MM-DD" help:"The day it stops being served, at 00:00 UTC: at least 180 days after the publish."`
}

func (versionsDeprecateCommand) Help() string {
	return example("", "imprint versions deprecate v1 --sunset 2030-06-30")
}

func (c versionsDeprecateCommand) Run(p *process) error {
	return c.change(p, func(v *model.Versions) error { return v.Deprecate(c.Version, c.Sunset) })
}

type withdrawServiceCommand struct {
	ID  string `arg:"" help:"The retired service's id."`
	Yes bool   `env:"-" help:"Confirm that clients that pinned this id will get a 404."`
	siteFlags
	deliveryFlags
}

func (withdrawServiceCommand) Help() string {
	return example("It publishes at once, with no draft in the release.", "imprint versions withdraw-service mobile-pentest --yes")
}

func (c withdrawServiceCommand) Run(p *process) error {
	if !c.Yes {
		return errors.New("this breaks clients that pinned the id, before the sunset that they were promised: add --yes to do it")
	}
	flags := releaseFlags{siteFlags: c.siteFlags, deliveryFlags: c.deliveryFlags, Note: model.WithdrawNote + c.ID}
	return flags.release(p, func(publisher *publish.Publisher, request publish.Request) (publish.Result, error) {
		request.Withdraw = c.ID
		return publisher.Publish(p.ctx, request)
	})
}
