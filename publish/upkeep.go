package publish

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// DailyKeep is how many of the newest releases the daily prune keeps, beside all that were live in the last day.
const DailyKeep = 30

// longestDailyDelete keeps a first prune of a large bucket from holding up a rollback. It then goes on in another turn.
const longestDailyDelete = 30 * time.Second

var errOutOfTime = errors.New("the prune has had its turn")

// PruneDaily prunes the live bucket, if that is switched on and a day has passed since it last did.
func (p *Publisher) PruneDaily(ctx context.Context) error {
	if due, err := p.pruneIsDue(ctx); err != nil || !due {
		return err
	}
	t, unlock, err := p.beginByClock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	recent, err := p.store.LiveSince(ctx, t.now.Add(-day))
	if err != nil {
		return err
	}
	if _, err := p.prune(ctx, t, DailyKeep, recent, Request{Actor: model.Clock()}); errors.Is(err, errOutOfTime) {
		return nil
	} else if err != nil {
		return err
	}
	return p.store.SetOption(ctx, db.LastPruned, t.now.Format(time.RFC3339))
}

func (p *Publisher) pruneIsDue(ctx context.Context) (bool, error) {
	daily, err := p.DailyPrune(ctx)
	if err != nil || !daily.On || p.store.Now().Sub(daily.Last).Abs() < day {
		return false, err
	}
	paused, pausedErr := p.store.Option(ctx, db.ClockPaused)
	older, olderErr := p.store.Releases(ctx, DailyKeep, 1)
	return paused == "" && len(older) > 0, errors.Join(pausedErr, olderErr)
}

// DailyPrune is where the daily prune stands.
type DailyPrune struct {
	// Chosen is false on a site from before the choice existed, until an admin makes it.
	Chosen, On bool
	// Last is zero until it has had anything to look at.
	Last time.Time
}

// DailyPrune needs no bucket.
func (p *Publisher) DailyPrune(ctx context.Context) (DailyPrune, error) {
	choice, choiceErr := p.store.Option(ctx, db.DailyPrune)
	stored, lastErr := p.store.Option(ctx, db.LastPruned)
	last, _ := time.Parse(time.RFC3339, stored) // Never is the zero time.
	return DailyPrune{Chosen: choice != "", On: choice == "yes", Last: last}, errors.Join(choiceErr, lastErr)
}

// ChooseDailyPrune switches it on or off.
func (p *Publisher) ChooseDailyPrune(ctx context.Context, actor model.Actor, on bool) error {
	if err := actor.MayChange(model.KindSettings); err != nil {
		return err
	}
	if daily, err := p.DailyPrune(ctx); err != nil || daily.Chosen && daily.On == on {
		return err
	}
	choice, said := "no", model.Say("off")
	if on {
		choice, said = "yes", model.Say("on")
	}
	if err := p.store.SetOption(ctx, db.DailyPrune, choice); err != nil {
		return err
	}
	_ = p.record(Pruning, nil)
	return p.store.AuditSaying(ctx, actor, model.PruningChosen, "", said)
}

type sizeKey struct {
	hosting *Hosting
	write   int64
	prunes  int64
	// Another process may prune.
	hour time.Time
}

// BucketBytes adds up the bucket's objects. It lists them again only after a publish, a prune or an hour.
func (p *Publisher) BucketBytes(ctx context.Context) (int64, error) {
	h, hostingErr := p.liveHosting(ctx)
	live, liveErr := p.store.LiveRelease(ctx)
	if err := errors.Join(hostingErr, liveErr); err != nil {
		return 0, err
	}
	key := sizeKey{h, live.Delivery.Write, p.prunes.Load(), time.Now().Truncate(time.Hour)}
	return p.sizes.Get(key, func() (total int64, err error) {
		for _, prefix := range []string{release.BlobPrefix, release.ManifestPrefix} {
			objects, err := bucket.Streaming(h.bucket).Inventory(ctx, prefix)
			if err != nil {
				return 0, err
			}
			for _, object := range objects {
				total += object.Size
			}
		}
		return total, nil
	})
}
