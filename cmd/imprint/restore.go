package main

import (
	"time"

	"github.com/imprint-cms/imprint/db"
)

type restoreCommand struct {
	File string `arg:"" help:"A file that imprint backup or the server wrote."`
	dataFlag
}

func (restoreCommand) Help() string {
	return example("Stop the server first. The file is checked before anything is replaced, and what it replaces is kept.",
		"imprint restore data/backups/imprint-20300630-020000.db.gz")
}

func (c restoreCommand) Run(p *process) error {
	kept, err := db.Restore(p.ctx, c.dir(), c.File, time.Now())
	if kept != "" {
		p.printf("The database that was there is kept in %s.\n", kept)
	}
	if err != nil {
		return err
	}
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		p.printf("Restored %s. All sign-ins, links and schedules have ended, and nothing publishes by the clock until a person has published.\n"+
			"If the bucket has releases from after the backup, that publish needs --take-over.\n"+
			"If the site has an inbox outside the data folder, name it again: imprint serve --inbox\n\n"+
			"These accounts are back as they were, with their old passwords. Disable any that should not be:\n", c.File)
		if err := printUsers(p, store); err != nil {
			return err
		}
		// A file with a whole structure is restored even so: it may be the only one left.
		damage, err := store.Check(p.ctx)
		for _, each := range damage {
			p.warnf("warning: the backup has damage, so try another if there is one: %s\n", each)
		}
		return err
	})
}
