package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/publish/bucket"
)

// DefaultInbox is the inbox of a server that was given none.
func (p *Publisher) DefaultInbox() bucket.Location {
	return bucket.Location{Dir: filepath.Join(p.store.Dir(), "inbox")}
}

// AllowsInbox refuses a place whose keys would let an edge change a release, a backup or the database.
func (p *Publisher) AllowsInbox(ctx context.Context, inbox bucket.Location) error {
	next, hostingErr := p.Hosting(ctx)
	backups, backupsErr := p.store.Option(ctx, db.BackupPlace)
	if err := errors.Join(hostingErr, backupsErr); err != nil {
		return err
	}
	if inbox.Overlaps(bucket.Location{Dir: filepath.Join(p.store.Dir(), db.FileName)}) {
		return fmt.Errorf("the inbox %s holds the database: choose a separate place", inbox)
	}
	offsite, _ := bucket.ParseLocation(backups) // None overlaps nothing.
	if inbox.Overlaps(offsite) || inbox.Overlaps(bucket.Location{Dir: p.store.BackupDir()}) {
		return fmt.Errorf("the inbox %s overlaps the backups: choose a separate place", inbox)
	}
	// Hosting that cannot be opened any more must not keep the site from moving away from it.
	if live, err := p.liveHosting(ctx); err == nil {
		if err := apartFromInbox(live.Bucket, live.Mirror, inbox); err != nil {
			return err
		}
	}
	return apartFromInbox(next.Bucket, next.Mirror, inbox)
}

// sparesInbox is AllowsInbox for a bucket or a plain copy that is named after the inbox was.
func (p *Publisher) sparesInbox(ctx context.Context, site bucket.Location, mirror *bucket.Location) error {
	place, err := p.store.Option(ctx, db.InboxPlace)
	if err != nil {
		return err
	}
	if _, unused := os.Stat(p.DefaultInbox().Dir); place == "" && unused != nil {
		return nil
	}
	inbox, err := bucket.ParseLocation(cmp.Or(place, p.DefaultInbox().Dir))
	if err != nil {
		return err
	}
	return apartFromInbox(site, mirror, inbox)
}

func apartFromInbox(site bucket.Location, mirror *bucket.Location, inbox bucket.Location) error {
	if inbox.Overlaps(site) {
		return fmt.Errorf("the inbox %s overlaps the bucket, where no edge may write: give each a separate place", inbox)
	}
	if exposes(site, mirror, inbox) != nil {
		return fmt.Errorf("the inbox %s overlaps the plain copy: give each a separate place", inbox)
	}
	return nil
}
