package main

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/mirror"
)

type mirrorCommand struct {
	Target string `arg:"" help:"A directory, or an s3:// address."`
	siteFlags
}

func (mirrorCommand) Help() string {
	return example("It writes once. To keep a plain copy in step with every publish, publish with --mirror.", "imprint mirror ./public")
}

func (c mirrorCommand) Run(p *process) error {
	return c.withPublisher(p, deliveryFlags{}, func(publisher *publish.Publisher) error {
		result, err := publisher.Mirror(p.ctx, c.Target)
		if err != nil {
			return err
		}
		written := count(result.Written, "file")
		p.printf("The plain copy holds the live release: %s written, %d deleted.\n", written, result.Deleted)
		if result.Unportable != "" {
			p.warnf("warning: %v\n", mirror.UnportableWarning(result.Unportable))
		}
		if draft, err := publisher.Draft(p.ctx); err == nil && model.NewSite(draft.State.Live).Settings.Metered {
			p.warnf("warning: metering is on, but plain hosting cannot meter requests\n")
		}
		return nil
	})
}
