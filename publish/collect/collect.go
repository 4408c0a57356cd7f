// Package collect empties the inbox into the database, and removes from both what has been kept long enough.
package collect

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
)

const (
	// batchSize objects are read side by side, and stored in one transaction.
	batchSize = 16
	// An edge writes nothing near these sizes.
	maxEnquiryBytes = 1 << 20
	maxCountsBytes  = 64 << 20
)

// Collector is safe for concurrent use, also beside one in another process.
type Collector struct {
	Store     *db.Store
	Publisher *publish.Publisher
	Inbox     bucket.Bucket
	Place     bucket.Location
	// Unnamed is set if Place is only the default.
	Unnamed bool
	Log     *slog.Logger

	// ownChecks counts the checks of the form that this server's own edge has answered.
	ownChecks atomic.Int64

	collecting sync.Mutex
	// triedAgain names what was set aside and has had its second try. Each start gives it one, as a restore may have brought its key.
	triedAgain map[string]bool

	mu    sync.Mutex
	state State
}

// State is how collecting stands.
type State struct {
	// Retry is failing while the inbox cannot be emptied, and Reach while the public address has no edge with an inbox.
	Retry, Reach model.Retry
	// SetAside counts the objects that could not be read.
	SetAside int
}

// State is safe to call at any time.
func (c *Collector) State() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

func (c *Collector) update(change func(*State)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.state)
}

// Collect stores each object of the inbox exactly once, then deletes it. One that fails keeps no other waiting.
func (c *Collector) Collect(ctx context.Context) error {
	c.collecting.Lock()
	defer c.collecting.Unlock()
	err := c.collect(ctx)
	if ctx.Err() == nil {
		c.update(func(s *State) { s.Retry = after(s.Retry, explain(err), longestPause) })
	}
	return explain(err)
}

func (c *Collector) collect(ctx context.Context) error {
	objects, err := bucket.Streaming(c.Inbox).Inventory(ctx, "")
	if err != nil {
		return err
	}
	waiting, setAside := c.sort(objects)
	c.update(func(s *State) { s.SetAside = setAside })
	var storeErr, deleteErr error
	fruitless := 0
	for batch := range slices.Chunk(waiting, batchSize) {
		stored, err := c.storeBatch(ctx, batch)
		storeErr = cmp.Or(storeErr, err)
		// Keys that may not delete must not keep newer enquiries from arriving.
		if deleteErr == nil {
			deleteErr = c.deleteAll(ctx, stored)
		}
		if err != nil && len(stored) == 0 {
			fruitless++
		}
		// A store that is down would take its time over each of thousands.
		if fruitless == 3 {
			break
		}
	}
	return cmp.Or(storeErr, deleteErr)
}

// nameOf is the name that an edge gave an object, wherever it is now.
func nameOf(object bucket.Info) (name string, isAside bool) {
	return strings.CutPrefix(object.Key, inbox.AsidePrefix)
}

// sizeLimit is zero for an object that is no edge's, which is left alone.
func sizeLimit(name string) int64 {
	switch {
	case strings.HasPrefix(name, inbox.EnquiryPrefix):
		return maxEnquiryBytes
	case strings.HasPrefix(name, inbox.CountsPrefix):
		return maxCountsBytes
	}
	return 0
}

// sort puts enquiries first, ahead of what may be weeks of counts, and numbers them in the order that they came.
func (c *Collector) sort(objects []bucket.Info) (waiting []bucket.Info, setAside int) {
	slices.SortStableFunc(objects, func(a, b bucket.Info) int { return a.Modified.Compare(b.Modified) })
	var counts []bucket.Info
	for _, object := range objects {
		name, isAside := nameOf(object)
		switch {
		case sizeLimit(name) == 0:
		case isAside && c.triedAgain[name]:
			setAside++
		case strings.HasPrefix(name, inbox.EnquiryPrefix):
			waiting = append(waiting, object)
		default:
			counts = append(counts, object)
		}
	}
	return append(waiting, counts...), setAside
}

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
			read, keys = append(read, arrivals[i]), append(keys, object.Key)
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

func explain(err error) error {
	if _, isStorage := errors.AsType[*bucket.Error](err); isStorage {
		return model.Caused(err, model.Say("The inbox cannot be emptied. Check --inbox, and that the keys may list, read, write and delete there. Nothing in it is lost."))
	}
	return err
}

func after(retry model.Retry, err error, longest time.Duration) model.Retry {
	if err == nil {
		return model.Retry{}
	}
	return retry.After(publish.Explain(err), time.Now(), longest)
}
