package main

import (
	"fmt"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/web/edge"
)

type edgeCommand struct {
	Bucket     string `required:"" placeholder:"DIR|URL" help:"A directory, or s3://NAME/PREFIX?endpoint=URL&region=R."`
	PublicAddr string `default:"127.0.0.1:8081" help:"Where to listen."`
	Inbox      string `placeholder:"DIR|URL" help:"Leave enquiries and counts of readers here, apart from the bucket (default: take none)."`
	cacheFlag
	proxyFlag
}

func (edgeCommand) Help() string {
	return example("It needs no database, only read access to the bucket, and only write access to the inbox. Run as many as you like.",
		"imprint edge --bucket 's3://site?region=eu-central-1' --public-addr :8081")
}

func (c edgeCommand) Run(p *process) error {
	proxies, err := c.proxies()
	if err != nil {
		return err
	}
	options, err := c.edgeOptions(proxies, p.logger())
	if err != nil {
		return err
	}
	location, err := bucket.ParseLocation(c.Bucket)
	if err != nil {
		return fmt.Errorf("--bucket: %w", err)
	}
	source, err := bucket.Open(p.ctx, location, p.getenv)
	if err != nil {
		return err
	}
	if c.Inbox != "" {
		options.Inbox, err = c.openInbox(p, location)
		if err != nil {
			return fmt.Errorf("--inbox: %w", err)
		}
	}
	listener, err := listen("--public-addr", c.PublicAddr)
	if err != nil {
		return err
	}
	public := edge.New(source, options)
	// A bucket that is down or empty may come right while the edge waits. Wrong keys will not.
	if err := public.Refresh(p.ctx); bucket.CauseOf(err) == bucket.BadKeys {
		_ = listener.Close()
		return err
	}
	go public.Follow(p.ctx)
	go public.KeepHandingIn(p.ctx)
	defer handInAtLast(p.ctx, public, options.Log)
	p.printf("Public site: %s\n", originOf(listener, "127.0.0.1"))
	return serveUntil(p.ctx, listener, public, options.Log)
}

func (c edgeCommand) openInbox(p *process, site bucket.Location) (edge.Inbox, error) {
	location, err := bucket.ParseLocation(c.Inbox)
	if err != nil {
		return nil, err
	}
	if location.Overlaps(site) {
		return nil, fmt.Errorf("%s overlaps the bucket, where no edge may write: choose a separate place", location)
	}
	return bucket.Open(p.ctx, location, p.getenv)
}
