package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/collect"
	"github.com/imprint-cms/imprint/web/edge"
)

// openCollector takes an empty place for the default inbox.
func openCollector(
	p *process, store *db.Store, publisher *publish.Publisher, place string,
) (*collect.Collector, error) {
	location, err := bucket.ParseLocation(cmp.Or(place, publisher.DefaultInbox().Dir))
	if err == nil {
		err = publisher.AllowsInbox(p.ctx, location)
	}
	if err != nil {
		return nil, fmt.Errorf("--inbox: %w", err)
	}
	opened, err := bucket.Open(p.ctx, location, p.getenv)
	if err != nil {
		return nil, fmt.Errorf("--inbox: %w", err)
	}
	return &collect.Collector{
		Store:     store,
		Publisher: publisher,
		Inbox:     opened,
		Place:     location,
		Unnamed:   place == "",
		Log:       p.logger(),
	}, nil
}

// collectFlags are for a command that collects the inbox before it lists.
type collectFlags struct {
	dataFlag
	Inbox string `placeholder:"DIR|URL" help:"The inbox to collect first (default: the one that serve last used, else DATA/inbox)."`
}

// afterCollecting lists what there is even if the inbox fails, and then reports that.
func (f collectFlags) afterCollecting(p *process, list func(*db.Store) error) error {
	site := siteFlags{dataFlag: f.dataFlag}
	return site.withStoreAndPublisher(p, deliveryFlags{}, func(store *db.Store, publisher *publish.Publisher) error {
		served, err := store.Option(p.ctx, db.InboxPlace)
		if err != nil {
			return err
		}
		collector, err := openCollector(p, store, publisher, cmp.Or(f.Inbox, served))
		if err != nil {
			return err
		}
		_, statErr := os.Stat(collector.Place.Dir)
		if f.Inbox != "" && !collector.Place.IsS3() && errors.Is(statErr, fs.ErrNotExist) {
			p.warnf("There is no folder %s. Check --inbox, unless no edge has written there yet.\n", collector.Place)
		}
		collectErr := collector.Collect(p.ctx)
		if collectErr == nil {
			collectErr = collector.Sweep(p.ctx)
		}
		if setAside := collector.State().SetAside; setAside > 0 {
			p.warnf("The inbox has %s that this database cannot read, under unreadable/.\n", count(setAside, "object"))
		}
		return errors.Join(list(store), collectErr)
	})
}

// handInAtLast follows an edge's last request.
func handInAtLast(ctx context.Context, public *edge.Edge, log *slog.Logger) {
	if err := public.HandIn(context.WithoutCancel(ctx)); err != nil {
		log.Error("the last counts of readers are lost", "error", err)
	}
}
