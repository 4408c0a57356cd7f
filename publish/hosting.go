package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/net/idna"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/render"
)

// MirrorOff, as Flags.Mirror, forgets the remembered plain copy.
const MirrorOff = "off"

// Flags say where publishes go, as typed. An empty one was not given.
type Flags struct{ Bucket, BaseURL, Mirror string }

// Hosting is where publishes go.
type Hosting struct {
	Bucket  bucket.Location
	BaseURL string
	// Mirror is where the plain copy goes. It is nil when there is none.
	Mirror *bucket.Location
	// Purges describes the CDN that is purged, or is empty.
	Purges string

	// name is empty for the default bucket, so that a data folder can move.
	name              string
	bucket, plainCopy bucket.Bucket
	outlines          render.Outlines
}

func (p *Publisher) remembered(ctx context.Context) (Flags, error) {
	var flags Flags
	var errs [3]error
	flags.Bucket, errs[0] = p.store.Option(ctx, db.Bucket)
	flags.BaseURL, errs[1] = p.store.Option(ctx, db.BaseURL)
	flags.Mirror, errs[2] = p.store.Option(ctx, db.Mirror)
	return flags, errors.Join(errs[:]...)
}

// Hosting is worked out for each use, because another process may have published with new flags.
func (p *Publisher) Hosting(ctx context.Context) (*Hosting, error) {
	remembered, err := p.remembered(ctx)
	if err != nil {
		return nil, err
	}
	given := p.config.Flags
	return p.hosting(ctx, Flags{
		Bucket:  cmp.Or(given.Bucket, remembered.Bucket),
		BaseURL: cmp.Or(given.BaseURL, remembered.BaseURL),
		Mirror:  cmp.Or(given.Mirror, remembered.Mirror),
	})
}

// liveHosting is where the live release is, whatever flags await a person's publish.
func (p *Publisher) liveHosting(ctx context.Context) (*Hosting, error) {
	h, err := p.Hosting(ctx)
	if err != nil {
		return nil, err
	}
	live, err := p.store.LiveRelease(ctx)
	if err != nil {
		return nil, err
	}
	if changes, err := p.hostingChanges(ctx, h, live); err != nil || len(changes) == 0 {
		return h, err
	}
	flags, err := p.remembered(ctx)
	if err != nil {
		return nil, err
	}
	flags.BaseURL = live.BaseURL
	return p.hosting(ctx, flags)
}

func (p *Publisher) hosting(ctx context.Context, flags Flags) (*Hosting, error) {
	return p.hostings.Get(flags, func() (*Hosting, error) {
		h := &Hosting{Purges: p.config.CDN.Describe()}
		if err := p.openBucket(ctx, h, flags.Bucket); err != nil {
			return nil, err
		}
		if err := p.sparesBackups(ctx, h.Bucket, nil); err != nil {
			return nil, err
		}
		if err := p.sparesInbox(ctx, h.Bucket, nil); err != nil {
			return nil, err
		}
		if flags.BaseURL == "" && h.Bucket.IsS3() {
			return nil, errors.New("an S3 bucket needs the site's public address: add --base-url, such as --base-url https://www.example.com")
		}
		var err error
		h.BaseURL, err = ParseOrigin(cmp.Or(flags.BaseURL, p.config.EdgeURL))
		if err != nil {
			return nil, fmt.Errorf("--base-url: %w", err)
		}
		if flags.Mirror != "" && flags.Mirror != MirrorOff {
			h.Mirror, h.plainCopy, err = p.openCopy(ctx, h, flags.Mirror)
			if err != nil {
				return nil, err
			}
		}
		return h, nil
	})
}

func (p *Publisher) openBucket(ctx context.Context, h *Hosting, text string) (err error) {
	own := filepath.Join(p.store.Dir(), "bucket")
	h.Bucket, err = bucket.ParseLocation(cmp.Or(text, own))
	if err != nil {
		return fmt.Errorf("--bucket: %w", err)
	}
	if h.Bucket.Dir != own {
		h.name = h.Bucket.String()
	}
	h.bucket, err = bucket.Open(ctx, h.Bucket, p.config.Getenv)
	if err == nil && p.config.WrapBucket != nil {
		h.bucket = p.config.WrapBucket(h.bucket)
	}
	return err
}

func (p *Publisher) openCopy(ctx context.Context, h *Hosting, text string) (*bucket.Location, bucket.Bucket, error) {
	location, err := bucket.ParseLocation(text)
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("mirror: %w", err)
	case location.Overlaps(h.Bucket):
		return nil, nil, fmt.Errorf("the plain copy %s overlaps the bucket, which is private: choose a separate place", location)
	case location.Overlaps(bucket.Location{Dir: p.store.Dir()}):
		return nil, nil, fmt.Errorf("the plain copy %s overlaps the data folder, which is private: choose a separate place", location)
	}
	if err := p.sparesBackups(ctx, h.Bucket, &location); err != nil {
		return nil, nil, err
	}
	if err := p.sparesInbox(ctx, h.Bucket, &location); err != nil {
		return nil, nil, err
	}
	opened, err := bucket.Open(ctx, location, p.config.Getenv)
	return &location, opened, err
}

// ParseOrigin reads an address that has a scheme and a host and nothing more.
func ParseOrigin(text string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return "", errors.New("give an address that starts with https:// or http://, such as https://www.example.com")
	}
	host, err := idna.Punycode.ToASCII(strings.ToLower(u.Host))
	if err != nil || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != "" {
		return "", fmt.Errorf("%q is not a host name: check it for typing mistakes", u.Host)
	}
	origin := u.Scheme + "://" + strings.TrimSuffix(host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	if strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "" {
		return "", fmt.Errorf("the site must be at the root of its host, with no path: use %s", origin)
	}
	return origin, nil
}

func (h *Hosting) copyName() string {
	if h.Mirror == nil {
		return ""
	}
	return h.Mirror.String()
}

// toRemember is the flags that were given, as the database keeps them.
func (p *Publisher) toRemember(h *Hosting) map[db.Option]string {
	options, given := map[db.Option]string{}, p.config.Flags
	if given.Bucket != "" {
		options[db.Bucket] = h.name
	}
	if given.BaseURL != "" {
		options[db.BaseURL] = h.BaseURL
	}
	if given.Mirror != "" {
		options[db.Mirror] = h.copyName()
	}
	return options
}

// HostingChanges says how the next publish would be hosted differently from the live release.
func (p *Publisher) HostingChanges(ctx context.Context, live model.Release) ([]model.Message, error) {
	h, err := p.Hosting(ctx)
	if err != nil {
		return nil, err
	}
	return p.hostingChanges(ctx, h, live)
}

// hostingChanges says how the next publish would be hosted differently from the live release.
func (p *Publisher) hostingChanges(ctx context.Context, h *Hosting, live model.Release) ([]model.Message, error) {
	remembered, err := p.remembered(ctx)
	if err != nil || live.Row == 0 {
		return nil, err
	}
	var changes []model.Message
	if h.BaseURL != live.BaseURL {
		changes = append(changes, model.Say("The site's address changes from %s to %s.", live.BaseURL, h.BaseURL))
	}
	if h.name != remembered.Bucket {
		changes = append(changes, model.Say("The site moves to the bucket %s.", h.Bucket.String()))
	}
	if mirror := h.copyName(); mirror != remembered.Mirror && mirror != "" {
		changes = append(changes, model.Say("The site will also have a plain copy at %s.", mirror))
	} else if mirror != remembered.Mirror {
		changes = append(changes, model.Say("The plain copy at %s will no longer be kept in step.", remembered.Mirror))
	}
	return changes, nil
}

// Probe tries everything that publishing needs of the bucket.
func (h *Hosting) Probe(ctx context.Context) bucket.ProbeResult { return bucket.Probe(ctx, h.bucket) }
