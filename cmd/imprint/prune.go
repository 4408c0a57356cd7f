package main

import (
	"errors"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

type pruneCommand struct {
	Keep   int  `required:"" placeholder:"N" help:"How many of the newest releases to keep."`
	DryRun bool `help:"Count what would be deleted, and delete nothing."`
	siteFlags
}

func (pruneCommand) Help() string {
	return example("It also keeps the live release, the one before it, and any that this database does not know.", "imprint prune --keep 20 --dry-run")
}

func (c pruneCommand) Run(p *process) error {
	if c.Keep < 0 {
		return usageError{errors.New("--keep takes a number of releases, such as --keep 20")}
	}
	return c.withPublisher(p, deliveryFlags{}, func(publisher *publish.Publisher) error {
		progress, done := p.progress()
		request := publish.Request{Actor: model.CommandLine(), DryRun: c.DryRun, Progress: progress}
		pruned, err := publisher.Prune(p.ctx, c.Keep, request)
		done()
		if err != nil {
			return err
		}
		verb := "Deleted"
		if c.DryRun {
			verb = "Dry run: would delete"
		}
		manifests, blobs := count(pruned.Manifests, "manifest"), count(pruned.Blobs, "blob")
		p.printf("%s %s and %s, keeping %s.\n", verb, manifests, blobs, count(pruned.Kept, "release"))
		return nil
	})
}
