package main

import (
	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type draftsDiscardCommand struct{ keyArguments }

func (draftsDiscardCommand) Help() string {
	return example("What is discarded stays in the item's history. The key of the API's versions is versions.", "imprint drafts discard versions")
}

func (c draftsDiscardCommand) Run(p *process) error {
	return c.change(p, "is back to what is live.", func(store *db.Store, _ *model.State, changes []model.Change) error {
		var discardings []db.Discarding
		for _, change := range changes {
			discardings = append(discardings, db.Discarding{Item: change.Item, Seen: change.To})
		}
		return store.Discard(p.ctx, model.CommandLine(), discardings...)
	})
}
