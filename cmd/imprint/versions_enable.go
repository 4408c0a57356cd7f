package main

import "github.com/imprint-cms/imprint/db/model"

type versionsEnableCommand struct{ versionArgument }

func (versionsEnableCommand) Help() string {
	return example("Once published, a version can only go away by being deprecated.", "imprint versions enable v2")
}

func (c versionsEnableCommand) Run(p *process) error {
	return c.change(p, func(v *model.Versions) error { return v.Enable(c.Version) })
}
