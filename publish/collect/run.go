package collect

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
)

const (
	directoryInterval = 2 * time.Second
	// s3Interval is longer, because stores charge for each listing.
	s3Interval    = 15 * time.Second
	longestPause  = 2 * time.Minute
	sweepInterval = time.Hour
	reachInterval = 30 * time.Minute
)

// Run collects, sweeps and checks the way to the inbox until ctx ends.
func (c *Collector) Run(ctx context.Context) {
	interval := directoryInterval
	if c.Place.IsS3() {
		interval = s3Interval
	}
	started := time.Now()
	var swept, reached time.Time
	for {
		if !c.State().Retry.Waiting(time.Now()) {
			c.report(ctx, "cannot empty the inbox", c.Collect(ctx))
		}
		if time.Since(swept) > sweepInterval {
			c.report(ctx, "cannot erase old enquiries and roll up old counts", c.Sweep(ctx))
			swept = time.Now()
		}
		c.report(ctx, "cannot wipe an erased enquiry from the journal", c.Store.FinishErasing(ctx))
		if time.Since(started) > release.FollowTime && c.reachIsDue(reached) {
			reached = time.Now()
			c.report(ctx, "cannot check the way to the inbox", c.CheckReach(ctx))
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
	}
}

// reachIsDue is true again after each publish, once the edges have had time to follow it.
func (c *Collector) reachIsDue(last time.Time) bool {
	moved, reach := c.Publisher.Moved(), c.State().Reach
	switch {
	case time.Since(moved).Abs() < release.FollowTime:
		return false
	case moved.After(last) && moved.Before(time.Now()):
		return true
	case reach.Failing():
		return !reach.Waiting(time.Now())
	}
	return time.Since(last) > reachInterval
}

func (c *Collector) report(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil {
		c.Log.Error(what, "error", err)
	}
}
