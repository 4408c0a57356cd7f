package main

import (
	"fmt"
	"strings"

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
		if err != nil {
			return err
		} else if len(report.Damage) > 0 {
			return c.verdict(report)
		}
		manifests, blobs := count(report.Manifests, "manifest"), count(report.Blobs, "blob")
		p.printf("All is well: the database, the pointer, %s and %s.\n", manifests, blobs)
		return nil
	})
}

// verdict counts the damage, and gives the next step unless the list has.
func (c checkCommand) verdict(report publish.Report) error {
	faults, broken := count(len(report.Damage), "fault"), report.BrokenManifests()
	switch {
	case report.BeyondRepair, c.Repair && len(broken) == 0:
		return fmt.Errorf("found %s that a repair cannot mend", faults)
	case c.Repair:
		// Prune is no way out: it keeps a recent or unknown release, and refuses if that one is unreadable.
		return fmt.Errorf("%s could not be repaired, in old releases that this Imprint cannot render again: delete %s from the bucket", faults, strings.Join(broken, " and "))
	}
	return fmt.Errorf("found %s; `imprint check --repair` mends the bucket", faults)
}
