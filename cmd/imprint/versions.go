package main

import (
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
