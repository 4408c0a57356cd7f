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

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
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
	// triedAgain names what was set aside and has had its second try.
	// Each start gives it one, as a restore may have brought its key.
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
	err := explain(c.collect(ctx))
	if ctx.Err() == nil {
		c.update(func(s *State) { s.Retry = s.Retry.AfterAttempt(err, publish.Explain, time.Now(), longestPause) })
	}
	return err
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

func explain(err error) error {
	if _, isStorage := errors.AsType[*bucket.Error](err); isStorage {
		return model.Caused(err, model.Say("The inbox cannot be emptied. Check --inbox, and that the keys may list, read, write and delete there. Nothing in it is lost."))
	}
	return err
}
