package main

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type draftsReadyCommand struct{ keyArguments }

func (draftsReadyCommand) Help() string {
	return example("A scheduled item leaves its schedule.", "imprint drafts ready page.about")
}

func (c draftsReadyCommand) Run(p *process) error {
	return c.change(p, "is ready.", func(store *db.Store, _ *model.State, changes []model.Change) error {
		return store.MarkReady(p.ctx, model.CommandLine(), changes...)
	})
}
