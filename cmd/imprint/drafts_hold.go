package main

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type draftsHoldCommand struct{ keyArguments }

func (draftsHoldCommand) Help() string {
	return example("The hold is the same one that staff see, and editing does not lift it.", "imprint drafts hold page.about service.consulting")
}

func (c draftsHoldCommand) Run(p *process) error {
	return c.change(p, "is held.", func(store *db.Store, _ *model.State, changes []model.Change) error {
		var ids []model.ItemID
		for _, change := range changes {
			ids = append(ids, change.Item)
		}
		return store.Hold(p.ctx, model.CommandLine(), ids...)
	})
}
