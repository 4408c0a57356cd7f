package main

import "github.com/imprint-cms/imprint/web/edge/worker"

type workerCommand struct {
	Dir      string `arg:"" help:"The folder to write into."`
	Name     string `env:"IMPRINT_WORKER_NAME" default:"imprint" help:"The Worker's name."`
	R2Bucket string `name:"r2-bucket" env:"IMPRINT_R2_BUCKET" default:"imprint" help:"The R2 bucket's name."`
	R2Inbox  string `name:"r2-inbox" env:"IMPRINT_R2_INBOX" placeholder:"NAME" help:"The R2 bucket for enquiries and counts, or \"off\" (default: the bucket's name with -inbox)."`
	Prefix   string `placeholder:"PATH" help:"Where in the bucket the site is."`
	Domain   string `placeholder:"HOST" help:"The site's host name. Without one, the Worker answers at workers.dev."`
}

func (workerCommand) Help() string {
	return example(
		"It prints the steps that follow.",
		"imprint worker ./worker --r2-bucket site --domain www.example.com",
	)
}

func (c workerCommand) Run(p *process) error {
	steps, err := worker.Write(c.Dir, worker.Options{
		Name:   c.Name,
		Bucket: c.R2Bucket,
		Prefix: c.Prefix,
		Domain: c.Domain,
		Inbox:  c.R2Inbox,
	})
	p.printf("%s", steps)
	return err
}
