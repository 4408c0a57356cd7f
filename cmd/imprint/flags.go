package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/cdn"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge"
)

const (
	defaultData       = "./data"
	defaultPublicAddr = "127.0.0.1:8081"
	defaultAdminURL   = "http://localhost:8080"
)

type dataFlag struct {
	Data string `placeholder:"DIR" help:"The data folder (default ./data)."`
}

func (f dataFlag) dir() string { return cmp.Or(f.Data, defaultData) }

// withStore runs work on the database, which must exist unless options say to create it.
func (f dataFlag) withStore(p *process, options db.Options, work func(*db.Store) error) error {
	options.Notify = func(text string) { p.warnf("%s\n", text) }
	store, err := db.Open(p.ctx, f.dir(), options)
	if err != nil {
		return err
	}
	return errors.Join(work(store), store.Close())
}

// withState is withStore for work that starts from the drafts.
func (f dataFlag) withState(p *process, work func(*db.Store, *model.State) error) error {
	return f.withStore(p, db.Options{}, func(store *db.Store) error {
		state, err := store.State(p.ctx)
		if err != nil {
			return err
		}
		return work(store, state)
	})
}

// hostingFlags say where publishes go.
type hostingFlags struct {
	Bucket  string `placeholder:"DIR|URL" help:"A directory, or s3://NAME/PREFIX?endpoint=URL&region=R (default: the last one published to, else DATA/bucket)."`
	BaseURL string `name:"base-url" placeholder:"URL" help:"The site's public origin (default: the last one published with, else the edge's address)."`
}

// deliveryFlags say what follows a publish.
type deliveryFlags struct {
	Mirror         string `placeholder:"DIR|URL" help:"Also keep the live release at its real paths here. Remembered; \"off\" forgets it."`
	CloudflareZone string `placeholder:"ID" help:"Purge this Cloudflare zone, with the token in IMPRINT_CLOUDFLARE_TOKEN or its _FILE."`
	CloudflareAPI  string `name:"cloudflare-api" placeholder:"URL" help:"Use this address for Cloudflare's API."`
	PurgeWebhook   string `placeholder:"URL" help:"Post the changed addresses here, signed with IMPRINT_WEBHOOK_SECRET or its _FILE."`
}

func (f hostingFlags) config(p *process, delivery deliveryFlags) (publish.Config, error) {
	token, tokenErr := cdn.ReadSecret(p.getenv, cdn.CloudflareTokenVariable)
	secret, secretErr := cdn.ReadSecret(p.getenv, cdn.WebhookSecretVariable)
	config := publish.Config{
		Flags:   publish.Flags{Bucket: f.Bucket, BaseURL: f.BaseURL, Mirror: delivery.Mirror},
		EdgeURL: "http://" + defaultPublicAddr, PurgeDelay: release.FollowTime,
		Getenv: p.getenv, Build: build(), Log: slog.New(slog.DiscardHandler),
	}
	if delivery.CloudflareZone != "" {
		config.CDN.CloudflareZone = delivery.CloudflareZone
		config.CDN.CloudflareAPI = delivery.CloudflareAPI
		config.CDN.CloudflareToken = token
	}
	if delivery.PurgeWebhook != "" {
		config.CDN.WebhookURL, config.CDN.WebhookSecret = delivery.PurgeWebhook, secret
	}
	return config, errors.Join(tokenErr, secretErr)
}

// siteFlags are for a command that works on the database and the bucket together.
type siteFlags struct {
	dataFlag
	hostingFlags
}

func (f siteFlags) withPublisher(p *process, delivery deliveryFlags, work func(*publish.Publisher) error) error {
	return f.withStoreAndPublisher(p, delivery, func(_ *db.Store, publisher *publish.Publisher) error {
		return work(publisher)
	})
}

type siteWork func(*db.Store, *publish.Publisher) error

func (f siteFlags) withStoreAndPublisher(p *process, delivery deliveryFlags, work siteWork) error {
	config, err := f.config(p, delivery)
	if err != nil {
		return err
	}
	return f.withStore(p, db.Options{}, func(store *db.Store) error {
		served, err := store.Option(p.ctx, db.EdgeURL)
		if err != nil {
			return err
		}
		config.EdgeURL = cmp.Or(served, config.EdgeURL)
		publisher, err := publish.New(p.ctx, store, config)
		if err != nil {
			return err
		}
		return work(store, publisher)
	})
}

type proxyFlag struct {
	TrustedProxy []string `placeholder:"CIDR" help:"Believe X-Forwarded-For from these addresses. Repeat it, or separate them with commas."`
}

func (f proxyFlag) proxies() (edge.Proxies, error) {
	var proxies edge.Proxies
	for _, text := range f.TrustedProxy {
		network, err := netip.ParsePrefix(text)
		if address, notAddress := netip.ParseAddr(text); notAddress == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, usageError{fmt.Errorf("--trusted-proxy: %q is not a network: write it like 10.0.0.0/8", text)}
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

type cacheFlag struct {
	CacheMB int `name:"cache-mb" default:"128" help:"The edge's memory for files. A site that fits in half of it is served whole while the bucket is down."`
}

func (f cacheFlag) edgeOptions(proxies edge.Proxies, log *slog.Logger) (edge.Options, error) {
	if f.CacheMB < 1 || f.CacheMB > 1<<20 {
		return edge.Options{}, usageError{errors.New("--cache-mb takes a number of megabytes from 1 up, such as 512")}
	}
	return edge.Options{Proxies: proxies, Log: log, CacheBytes: f.CacheMB << 20}, nil
}
