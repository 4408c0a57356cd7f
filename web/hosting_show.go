package web

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showHosting(r *request) error { return a.showHostingWith(r, bucket.ProbeResult{}) }

func (a *App) showHostingWith(r *request, probe bucket.ProbeResult) error {
	hosting, hostingErr := a.Publisher.Hosting(r.Context())
	live, liveErr := a.Store.LiveRelease(r.Context())
	if err := errors.Join(hostingErr, liveErr); err != nil {
		return err
	}
	pending, err := a.Publisher.HostingChanges(r.Context(), live)
	if err != nil {
		return err
	}
	screen := admin.HostingScreen{
		Bucket:  hosting.Bucket.String(),
		BaseURL: hosting.BaseURL,
		Purges:  hosting.Purges,
		Live:    live,
		Pending: pending,
		Mail:    a.mailCard(),
	}
	if hosting.Mirror != nil {
		screen.Mirror = hosting.Mirror.String()
	}
	screen.Storage, err = a.storage(r)
	if err != nil {
		return err
	}
	screen.Inbox, err = a.inboxCard(r)
	if err != nil {
		return err
	}
	if a.Certificates != nil {
		for _, certificate := range a.Certificates.Status() {
			screen.Certificates = append(screen.Certificates, admin.Certificate(certificate))
		}
	}
	screen.Test, screen.Conditional = testSteps(probe), probe.Conditional
	return r.render(admin.Hosting(screen))
}

func (a *App) storage(r *request) (admin.Storage, error) {
	pruning, err := a.Publisher.DailyPrune(r.Context())
	disk := a.Store.Disk()
	storage := admin.Storage{
		Database:   disk.Database,
		Free:       disk.Free,
		Low:        disk.Low(),
		Pruning:    pruning.On,
		Keep:       publish.DailyKeep,
		LastPruned: pruning.Last,
		PruneRetry: a.Publisher.Retry(publish.Pruning),
	}
	backups, _ := a.Backups.Files() // The screen for backups says why it cannot list them.
	for _, file := range backups {
		storage.Backups += file.Bytes
	}
	// This screen is where one looks when the bucket is in trouble, so it does not wait long.
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	var sizeErr error
	storage.Bucket, sizeErr = a.Publisher.BucketBytes(ctx)
	if sizeErr != nil {
		storage.Bucket = -1
	}
	return storage, err
}

// inboxCard asks the public address afresh, since this is where one looks after upgrading an edge.
func (a *App) inboxCard(r *request) (admin.Inbox, error) {
	if a.Collector == nil {
		return admin.Inbox{}, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	err := a.Collector.CheckReach(ctx)
	state := a.Collector.State()
	return admin.Inbox{
		Place:    a.Collector.Place.String(),
		Reach:    state.Reach.Fault,
		Retry:    state.Retry,
		SetAside: state.SetAside,
	}, err
}

func (a *App) mailCard() admin.Mail {
	if a.Mailer == nil {
		return admin.Mail{}
	}
	state := a.Mailer.State()
	return admin.Mail{
		Server:  a.Mailer.Server.Address(),
		From:    a.Mailer.Server.From,
		Waiting: state.Waiting,
		Retry:   state.Retry,
		Dropped: state.Dropped,
	}
}
