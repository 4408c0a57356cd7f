package main

import (
	"path/filepath"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. It must not exist yet. A name that ends in .gz is compressed."`
	dataFlag
}

func (backupCommand) Help() string {
	return example("The copy holds all content, history, images and accounts, so keep it private.", "imprint backup imprint-2030-06-30.db.gz")
}

func (c backupCommand) Run(p *process) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error {
		if err := store.Backup(p.ctx, c.File); err != nil {
			return err
		}
		p.printf("Wrote and verified %s.\n", c.File)
		// A backup matters most when the disk is full, which is when this fails.
		if err := store.Audit(p.ctx, model.CommandLine(), model.BackedUp, filepath.Base(c.File), ""); err != nil {
			p.warnf("warning: the backup is good, but is not in the audit log: %v\n", err)
		}
		return nil
	})
}
