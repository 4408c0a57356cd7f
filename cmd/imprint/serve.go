package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/web"
	"github.com/imprint-cms/imprint/web/edge"
	"github.com/imprint-cms/imprint/web/mail"
)

type serveCommand struct {
	Demo       bool   `help:"Fill an empty database with a fictional company, and publish it. The data folder defaults to ./demo-data."`
	AdminAddr  string `default:"127.0.0.1:8080" help:"Where the back-office listens."`
	AdminURL   string `name:"admin-url" placeholder:"URL" help:"The address that staff use, for links, cookies and passkeys (default: localhost and the port above)."`
	PublicAddr string `default:"127.0.0.1:8081" help:"Where the edge listens, or \"off\" for none."`
	httpsFlags
	cacheFlag
	proxyFlag
	siteFlags
	deliveryFlags
	BackupKeep int    `default:"14" help:"How many backups to keep of each sort: daily, by hand, and before an upgrade."`
	BackupTo   string `placeholder:"DIR|URL" help:"Also copy each backup to this private place."`
	Inbox      string `placeholder:"DIR|URL" help:"Where edges leave enquiries and counts of readers, apart from the bucket (default: the last one named, else DATA/inbox)."`
	mailFlags
}

func (serveCommand) Help() string {
	return example("Until an admin exists, each start prints a one-time link that creates one. Schedules, sunsets, renewals, daily backups, daily pruning and mail happen only while this runs.",
		"imprint serve --demo", "imprint serve --https --base-url https://www.example.com --admin-url https://cms.example.com",
		"imprint serve --admin-url https://cms.example.com --trusted-proxy 127.0.0.1 --public-addr off")
}

// server is what `serve` runs. public is nil when there is no edge, and front without --https.
type server struct {
	admin, public net.Listener
	front         *front
	edge          edge.Options
	config        web.Config
	hosting       publish.Config
	// mail is nil when there is none.
	mail *mail.Server
}

func (c serveCommand) Run(p *process) (err error) {
	s := server{config: web.Config{Demo: c.Demo, Version: version(), Log: p.logger()}}
	if c.BackupKeep < 1 {
		return usageError{errors.New("--backup-keep takes a number from 1 up")}
	}
	s.config.Proxies, err = c.proxies()
	if err != nil {
		return err
	}
	s.edge, err = c.edgeOptions(s.config.Proxies, s.config.Log)
	if err != nil {
		return err
	}
	s.hosting, err = c.config(p, c.deliveryFlags)
	if err != nil {
		return err
	}
	s.mail, err = c.mailServer(p)
	if err != nil {
		return err
	}
	// Listening comes first, so that a port in use leaves no data folder behind.
	s.admin, err = listen("--admin-addr", c.AdminAddr)
	if err != nil {
		return err
	}
	defer func() { _ = s.admin.Close() }()
	if c.PublicAddr != "off" {
		s.public, err = listen("--public-addr", c.PublicAddr)
		if err != nil {
			return err
		}
		defer func() { _ = s.public.Close() }()
		s.hosting.EdgeURL = originOf(s.public, "127.0.0.1")
	}
	s.config.AdminURL, err = publish.ParseOrigin(cmp.Or(c.AdminURL, originOf(s.admin, "localhost")))
	if err != nil {
		return usageError{fmt.Errorf("--admin-url: %w", err)}
	}
	if c.HTTPS {
		if _, err := certifiableHost("--admin-url", s.config.AdminURL); err != nil {
			return err
		}
		s.front, err = c.listenInFront()
		if err != nil {
			return err
		}
		defer s.front.close()
	}
	if c.Demo && c.Data == "" {
		c.Data = defaultDemoData
	}
	return c.withStore(p, db.Options{Create: true}, func(store *db.Store) error {
		s.config.Store, s.hosting.Log = store, s.config.Log
		if err := c.prepare(p, &s); err != nil {
			return err
		}
		return s.run(p)
	})
}

func (c serveCommand) prepare(p *process, s *server) (err error) {
	store := s.config.Store
	// A full disk must not keep the server from starting.
	remember := func(option db.Option, value string) {
		if err := store.SetOption(p.ctx, option, value); err != nil {
			s.config.Log.Error("cannot write to the database", "error", err)
		}
	}
	if c.BackupTo == "" { // The publisher would refuse to use the old place.
		remember(db.BackupPlace, "")
	}
	s.config.Publisher, err = publish.New(p.ctx, store, s.hosting)
	if err != nil {
		return err
	}
	s.config.Backups, err = c.backups(p, s.config)
	if err != nil {
		return err
	}
	if err := c.prepareInbox(p, s); err != nil {
		return err
	}
	if c.HTTPS {
		if err := c.prepareCertificates(p, s); err != nil {
			return err
		}
	}
	if c.Demo {
		if err := prepareDemo(p.ctx, store, s.config.Publisher, s.public != nil); err != nil {
			return err
		}
	}
	remember(db.BackupPlace, s.config.Backups.OffsiteName)
	if c.Inbox != "" {
		remember(db.InboxPlace, s.config.Collector.Place.String())
	}
	hasMail := ""
	if s.mail != nil {
		hasMail = "yes"
		s.config.Mailer = &mail.Mailer{
			Server:    *s.mail,
			Store:     store,
			AdminURL:  s.config.AdminURL,
			Backups:   s.config.Backups,
			Collector: s.config.Collector,
			Log:       s.config.Log,
		}
	}
	remember(db.HasMail, hasMail)
	remember(db.AdminURL, s.config.AdminURL)
	remember(db.EdgeURL, s.hosting.EdgeURL)
	return nil
}

func (c serveCommand) prepareInbox(p *process, s *server) error {
	last, err := s.config.Store.Option(p.ctx, db.InboxPlace)
	if err != nil {
		return err
	}
	place := cmp.Or(c.Inbox, last)
	collector, err := openCollector(p, s.config.Store, s.config.Publisher, place)
	if err != nil && place == "" { // A site whose bucket is its whole data folder must still start.
		s.config.Log.Warn("there is no inbox, so no enquiry is taken and no reader counted", "cause", err)
		return nil
	} else if err != nil {
		return err
	}
	if last != "" && last != collector.Place.String() {
		s.config.Log.Warn("WARNING: the inbox has changed, and what edges leave in the old one is not collected. To go back, start with --inbox.", "old", last)
	}
	s.config.Collector, s.edge.Inbox = collector, collector.Inbox
	return nil
}

func (c serveCommand) backups(p *process, config web.Config) (*backup.Keeper, error) {
	keeper := &backup.Keeper{Store: config.Store, Keep: c.BackupKeep, Log: config.Log}
	if c.BackupTo == "" {
		return keeper, nil
	}
	location, err := bucket.ParseLocation(c.BackupTo)
	if err != nil {
		return nil, fmt.Errorf("--backup-to: %w", err)
	}
	if err := config.Publisher.KeepsPrivate(p.ctx, location); err != nil {
		return nil, fmt.Errorf("--backup-to: %w", err)
	}
	keeper.OffsiteName = location.String()
	if location.IsS3() {
		keeper.Offsite, err = bucket.Open(p.ctx, location, p.getenv)
	} else {
		keeper.Offsite = bucket.NewPrivateDirectory(location.Dir)
	}
	return keeper, err
}

func (s server) run(p *process) error {
	group, ctx := errgroup.WithContext(p.ctx)
	app, err := web.New(ctx, s.config)
	if err != nil {
		return err
	}
	link, err := app.SetupLink(ctx)
	if err != nil {
		return err
	}
	background := func(work func(context.Context)) { group.Go(func() error { work(ctx); return nil }) }
	var public http.Handler
	if s.public != nil {
		own := edge.New(s.config.Publisher, s.edge)
		public = following(ctx, own, s.config.Publisher)
		if s.config.Collector != nil {
			public = s.config.Collector.Watch(public)
		}
		background(own.Follow)
		background(own.KeepHandingIn)
		defer handInAtLast(p.ctx, own, s.config.Log)
		group.Go(func() error { return serveUntil(ctx, s.public, public, s.config.Log) })
	}
	if s.front != nil {
		s.front.serve(ctx, group, app, public, s.config.Log)
	}
	group.Go(func() error { return serveUntil(ctx, s.admin, app, s.config.Log) })
	background(s.config.Publisher.Run)
	background(s.config.Backups.Run)
	if s.config.Collector != nil {
		background(s.config.Collector.Run)
	}
	if s.config.Mailer != nil {
		background(s.config.Mailer.Run)
	}
	s.announce(p, link)
	err = group.Wait()
	app.Wait()
	s.config.Log.Info("stopped")
	return err
}

func (s server) announce(p *process, setupLink string) {
	if !s.admin.Addr().(*net.TCPAddr).IP.IsLoopback() && !strings.HasPrefix(s.config.AdminURL, "https://") {
		s.config.Log.Warn("WARNING: the back-office listens beyond this machine without HTTPS, so passwords and sign-ins can be read on the network. "+
			"Use --https or an HTTPS proxy, and set --admin-url to its https address.", "address", s.admin.Addr().String())
	}
	var banner strings.Builder
	fmt.Fprintf(&banner, "\nImprint %s\n\n  Back-office:  %s\n", version(), s.config.AdminURL)
	if s.front != nil && s.public != nil {
		fmt.Fprintf(&banner, "  Public site:  %s\n", s.front.baseURL)
	} else if s.public != nil {
		fmt.Fprintf(&banner, "  Public site:  %s\n", s.hosting.EdgeURL)
	}
	if s.public != nil && isUnpublished(p.ctx, s.config.Store) {
		banner.WriteString("                It answers with an error until you publish.\n")
	}
	fmt.Fprintf(&banner, "  Data folder:  %s\n\n", s.config.Store.Dir())
	if setupLink != "" {
		fmt.Fprintf(&banner, "Create the first admin with this one-time link:\n\n  %s\n\n", setupLink)
	}
	if s.config.Demo {
		banner.WriteString("This is a demo with a fictional company. To start a real site, run: imprint serve\n\n")
	}
	p.printf("%s", banner.String())
}

func isUnpublished(ctx context.Context, store *db.Store) bool {
	live, err := store.LiveRelease(ctx)
	return err == nil && live.Row == 0
}
