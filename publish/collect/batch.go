package collect

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

// batchSize objects are read side by side, and stored in one transaction.
const batchSize = 16

// storeBatch returns the keys of the objects that are stored, also beside the failure of another.
func (c *Collector) storeBatch(ctx context.Context, batch []bucket.Info) ([]string, error) {
	key, keyErr := c.Store.InboxKey(ctx)
	state, stateErr := c.Store.State(ctx)
	if err := errors.Join(keyErr, stateErr); err != nil {
		return nil, err
	}
	promised := model.ResponseDays(state.Live.Item(model.KindContact.ID()))
	arrivals, faults := make([]db.Arrival, len(batch)), make([]error, len(batch))
	var reads sync.WaitGroup
	for i, object := range batch {
		reads.Go(func() { arrivals[i], faults[i] = c.read(ctx, object, key, promised) })
	}
	reads.Wait()

	var read []db.Arrival
	var keys []string
	var failure error
	for i, object := range batch {
		fault := faults[i]
		if fault == nil {
			read = append(read, arrivals[i])
			keys = append(keys, object.Key)
		} else if errors.Is(fault, errUnreadable) {
			fault = c.setAside(ctx, object)
		}
		// What is not found, another collector has taken.
		if failure == nil && !errors.Is(fault, bucket.ErrNotFound) {
			failure = fault
		}
	}
	if len(read) == 0 {
		return nil, failure
	}
	c.mendSlowDates(ctx, read)
	if err := c.Store.Receive(ctx, read); err != nil {
		return nil, err
	}
	return keys, failure
}

// mendSlowDates keeps an enquiry from being old as soon as a clock that is far behind is set right.
func (c *Collector) mendSlowDates(ctx context.Context, arrivals []db.Arrival) {
	if !slices.ContainsFunc(arrivals, func(a db.Arrival) bool { return a.Enquiry != nil }) {
		return
	}
	// A bucket that is down must not hold enquiries up. Without it, the time is this machine's.
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	known, _, _ := c.Publisher.KnownTime(ctx)
	if known.Sub(c.Store.Now()) < time.Hour {
		return
	}
	for _, arrival := range arrivals {
		if arrival.Enquiry != nil && arrival.Enquiry.ReceivedAt.Sub(c.Store.Now()) < time.Hour {
			arrival.Enquiry.ReceivedAt = known
		}
	}
}

func (c *Collector) deleteAll(ctx context.Context, keys []string) error {
	var deletes errgroup.Group
	deletes.SetLimit(batchSize)
	for _, key := range keys {
		deletes.Go(func() error { return c.Inbox.Delete(ctx, key) })
	}
	return deletes.Wait()
}
