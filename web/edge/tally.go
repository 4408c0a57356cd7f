package edge

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
)

const (
	handInInterval = time.Minute
	// Past these, a new row loses its path. Anyone can make up paths that are missing.
	maxRows        = 50_000
	maxMissingRows = 1_000
	// maxPathlessRows is reached only after months with no inbox. Counting then stops.
	maxPathlessRows = 20_000
)

// tally holds the counts that have not been handed in.
type tally struct {
	mu          sync.Mutex
	rows        map[inbox.Visit]*int
	missingRows int
	// day is the date of dayNumber, which saves formatting it for each request.
	day       string
	dayNumber int64

	handingIn sync.Mutex
	// unsent keeps its name and its bytes until a write is acknowledged: one that failed may have landed.
	unsent struct {
		name string
		body []byte
	}
}

func (t *tally) add(visit inbox.Visit, now time.Time) {
	const secondsInDay = 24 * 60 * 60
	t.mu.Lock()
	defer t.mu.Unlock()
	if number := now.Unix() / secondsInDay; number != t.dayNumber || t.day == "" {
		t.day, t.dayNumber = now.UTC().Format(time.DateOnly), number
	}
	visit.Day = t.day
	count := t.rows[visit]
	if count == nil {
		count = t.newRow(visit)
	}
	*count++
}

func (t *tally) newRow(visit inbox.Visit) *int {
	missing := visit.Status == http.StatusNotFound
	if len(t.rows) >= maxRows || missing && t.missingRows >= maxMissingRows {
		visit.Path = inbox.OtherPaths
	} else if missing {
		t.missingRows++
	}
	if count := t.rows[visit]; count != nil {
		return count
	}
	count := new(int)
	if t.rows == nil {
		t.rows = map[inbox.Visit]*int{}
	}
	if len(t.rows) < maxRows+maxPathlessRows {
		visit.Path = strings.Clone(visit.Path) // Or it would keep its request's whole line, query and all.
		t.rows[visit] = count
	}
	return count
}

func (t *tally) take() []inbox.Count {
	t.mu.Lock()
	rows := t.rows
	t.rows, t.missingRows = nil, 0
	t.mu.Unlock()
	var taken []inbox.Count
	for visit, count := range rows {
		taken = append(taken, inbox.Count{Visit: visit, Count: *count})
	}
	return taken
}

// HandIn puts the counts so far into the inbox. Whatever it cannot is kept for the next call.
func (e *Edge) HandIn(ctx context.Context) error {
	t := &e.tally
	t.handingIn.Lock()
	defer t.handingIn.Unlock()
	if err := e.sendUnsent(ctx); err != nil {
		return err
	}
	if counts := t.take(); len(counts) > 0 {
		t.unsent.name = inbox.NewName(inbox.CountsPrefix)
		t.unsent.body, _ = json.Marshal(inbox.Counts{Counts: counts}) // It is plain data.
	}
	return e.sendUnsent(ctx)
}

func (e *Edge) sendUnsent(ctx context.Context) error {
	unsent := &e.tally.unsent
	if unsent.body == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, inboxTimeout)
	defer cancel()
	meta := bucket.Meta{ContentType: "application/json"}
	if err := e.options.Inbox.Put(ctx, unsent.name, unsent.body, meta); err != nil {
		return err
	}
	unsent.body = nil
	return nil
}

// KeepHandingIn calls HandIn each minute until ctx ends. Call that once more after the last request.
func (e *Edge) KeepHandingIn(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(handInInterval):
		}
		if err := e.HandIn(ctx); err != nil && ctx.Err() == nil {
			e.options.Log.Warn("cannot hand in the counts of readers, which are kept for the next try", "error", err)
		}
	}
}
