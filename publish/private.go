package publish

import (
	"context"
	"fmt"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/publish/bucket"
)

// KeepsPrivate refuses a place for backups that the public or an edge could read, now or after the next publish.
func (p *Publisher) KeepsPrivate(ctx context.Context, location bucket.Location) error {
	next, err := p.Hosting(ctx)
	if err != nil {
		return err
	}
	// Hosting that cannot be opened any more must not keep the site from moving away from it.
	if live, err := p.liveHosting(ctx); err == nil {
		if err := exposes(live.Bucket, live.Mirror, location); err != nil {
			return err
		}
	}
	return exposes(next.Bucket, next.Mirror, location)
}

// sparesBackups is KeepsPrivate for a bucket or a plain copy that is named after the place for backups was.
func (p *Publisher) sparesBackups(ctx context.Context, site bucket.Location, mirror *bucket.Location) error {
	place, err := p.store.Option(ctx, db.BackupPlace)
	if err != nil || place == "" {
		return err
	}
	location, err := bucket.ParseLocation(place)
	if err == nil && exposes(site, mirror, location) != nil {
		return fmt.Errorf("that would expose the backups in %s: choose a separate place, or move them and start `imprint serve` without this --backup-to", location)
	}
	return err
}

func exposes(site bucket.Location, mirror *bucket.Location, backups bucket.Location) error {
	if backups.Overlaps(site) {
		return fmt.Errorf("%s overlaps the bucket, which edges can read: choose a separate place", backups)
	}
	if mirror == nil {
		return nil
	}
	// A bucket website serves every prefix, not just the plain copy's.
	public := *mirror
	public.Prefix = ""
	if backups.Overlaps(public) {
		return fmt.Errorf("%s is beside the plain copy: choose a private place", backups)
	}
	return nil
}
