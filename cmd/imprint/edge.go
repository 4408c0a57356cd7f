package main

import (
	"fmt"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/web/edge"
)

type edgeCommand struct {
	Bucket     string `required:"" placeholder:"DIR|URL" help:"A directory, or s3://NAME/PREFIX?endpoint=URL&region=R."`
	PublicAddr string `default:"127.0.0.1:8081" help:"Where to listen."`
	cacheFlag
	proxyFlag
}

func (edgeCommand) Help() string {
	return example("It needs no database, and only read access to the bucket. Run as many as you like.",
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
	p.printf("Public site: %s\n", originOf(listener, "127.0.0.1"))
	return serveUntil(p.ctx, listener, public, options.Log)
}
