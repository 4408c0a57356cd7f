package edge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
)

// lossyInbox stores every write, and while it is lossy says that it has not.
type lossyInbox struct {
	objects map[string][]byte
	lossy   bool
}

func (l *lossyInbox) Put(_ context.Context, key string, body []byte, _ bucket.Meta) error {
	l.objects[key] = body
	if l.lossy {
		return errors.New("the answer was lost")
	}
	return nil
}

func TestCountsOutlastAFailingInboxAndStayBounded(t *testing.T) {
	store := &lossyInbox{objects: map[string][]byte{}, lossy: true}
	e, now, added := New(nil, Options{Inbox: store}), time.Now(), 0
	for round := range 3 {
		for i := range 2 * maxRows {
			status := []int{http.StatusOK, http.StatusOK, http.StatusNotFound}[i%3]
			e.tally.add(inbox.Visit{Path: fmt.Sprintf("/%d/%d", round, i), Status: status, Reader: inbox.Other}, now)
			added++
		}
		if rows := len(e.tally.rows); rows > maxRows+2 {
			t.Fatalf("it holds %d rows", rows)
		}
		if e.HandIn(t.Context()) == nil {
			t.Fatal("the failure was not reported")
		}
	}
	store.lossy = false
	if err := errors.Join(e.HandIn(t.Context()), e.HandIn(t.Context())); err != nil || len(store.objects) != 2 {
		t.Fatalf("got %d objects, and %v", len(store.objects), err)
	}
	handedIn := 0
	for _, object := range store.objects {
		counts, err := inbox.ParseCounts(object)
		missing := 0
		for _, count := range counts {
			handedIn += count.Count
			if count.Status == http.StatusNotFound {
				missing++
			}
		}
		if err != nil || missing > maxMissingRows+1 {
			t.Errorf("got %d missing paths, and %v", missing, err)
		}
	}
	if handedIn != added {
		t.Errorf("handed in %d of %d", handedIn, added)
	}
}
