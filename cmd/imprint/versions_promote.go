package main

import "github.com/imprint-cms/imprint/db/model"

type versionsPromoteCommand struct{ versionArgument }

func (versionsPromoteCommand) Help() string {
	return example("/api and /openapi.json follow the current version.", "imprint versions promote v2")
}

func (c versionsPromoteCommand) Run(p *process) error {
	return c.change(p, func(v *model.Versions) error { return v.Promote(c.Version) })
}
