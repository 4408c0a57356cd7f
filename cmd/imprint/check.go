package main

import (
	"errors"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

type checkCommand struct {
	Repair bool `help:"Render damaged releases again, and replace what is missing or damaged."`
	siteFlags
}

func (checkCommand) Help() string {
	return example("It reads every kept manifest and blob back, and exits 1 if anything is damaged.", "imprint check --repair")
}

func (c checkCommand) Run(p *process) error {
	return c.withPublisher(p, deliveryFlags{}, func(publisher *publish.Publisher) error {
		progress, done := p.progress()
		var report publish.Report
		var err error
		if c.Repair {
			report, err = publisher.Repair(p.ctx, model.CommandLine(), progress)
		} else {
			report, err = publisher.Check(p.ctx, progress)
		}
		done()
		p.printList(append(report.Repairs, report.Damage...), true)
		switch {
		case err != nil:
			return err
		case len(report.Damage) > 0 && c.Repair:
			return errors.New(count(len(report.Damage), "fault") + " could not be repaired; an old release that this Imprint cannot render again goes with `imprint prune`")
		case len(report.Damage) > 0:
			return errors.New("found " + count(len(report.Damage), "fault") + "; `imprint check --repair` mends the bucket")
		}
		p.printf("All is well: the database, the pointer, %s and %s.\n", count(report.Manifests, "manifest"), count(report.Blobs, "blob"))
		return nil
	})
}
