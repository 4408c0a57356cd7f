package main

import "github.com/imprint-cms/imprint/db/model"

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
