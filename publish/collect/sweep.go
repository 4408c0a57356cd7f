package collect

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
)

// Sweep erases the enquiries that have been kept for as long as the settings say, and rolls old
// counts up. None of that can be taken back, so it waits while the clock is implausible.
func (c *Collector) Sweep(ctx context.Context) error {
	if _, believed, err := c.Publisher.KnownTime(ctx); !believed {
		return err
	}
	state, err := c.Store.State(ctx)
	if err != nil {
		return err
	}
	keep := time.Duration(state.KeepDays()) * 24 * time.Hour
	return errors.Join(c.Store.EraseOldEnquiries(ctx, keep), c.Store.RollUpCounts(ctx), c.sweepInbox(ctx, keep))
}

func (c *Collector) sweepInbox(ctx context.Context, keep time.Duration) error {
	// A receipt may go only once its object has.
	if err := c.Collect(ctx); err != nil {
		return err
	}
	if err := c.Store.ForgetOldReceipts(ctx); err != nil {
		return err
	}
	setAside, err := bucket.Streaming(c.Inbox).Inventory(ctx, inbox.AsidePrefix)
	if err != nil {
		return explain(err)
	}
	var old []string
	for _, object := range setAside {
		name, _ := nameOf(object)
		if sizeLimit(name) > 0 && !object.Modified.IsZero() && c.Store.Now().Sub(object.Modified) > keep {
			old = append(old, object.Key)
		}
	}
	return explain(c.deleteAll(ctx, old))
}
