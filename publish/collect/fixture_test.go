package collect_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/dbtest"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/collect"
	"github.com/imprint-cms/imprint/web/edge"
)

const day = 24 * time.Hour

// site is the demo with both uses of the inbox on, its edge and its collector, on a clock that only the test moves.
type site struct {
	*testing.T
	*collect.Collector
	dir     string
	inbox   *faultyInbox
	edge    *edge.Edge
	started time.Time
	skipped atomic.Int64
	clients int
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{T: t, dir: t.TempDir(), inbox: &faultyInbox{Bucket: bucket.NewDirectory(t.TempDir())}, started: time.Now()}
	s.start()
	t.Cleanup(func() { s.ok(s.Store.Close()) })
	s.publish(string(transfer.Demo()))
	s.publish(`{"format": 1, "settings": {"enquiries": {"enabled": true, "keepDays": 30}, "countReaders": true}}`)
	s.edge = edge.New(bucket.NewDirectory(filepath.Join(s.dir, "bucket")), edge.Options{Inbox: s.inbox, Now: s.now})
	s.ok(s.edge.Refresh(t.Context()))
	return s
}

// start opens the database with a collector that remembers nothing.
func (s *site) start() {
	s.Helper()
	store, err := dbtest.Open(s.Context(), s.dir, db.Options{Create: true, Now: s.now})
	s.ok(err)
	publisher, err := publish.New(s.Context(), store, publish.Config{EdgeURL: "http://127.0.0.1:1"})
	s.ok(err)
	s.Collector = &collect.Collector{Store: store, Publisher: publisher, Inbox: s.inbox, Log: slog.New(slog.DiscardHandler)}
}

func (s *site) publish(content string) {
	s.Helper()
	state, err := s.Store.State(s.Context())
	s.ok(err)
	plan, err := transfer.PlanContent([]byte(content), state.Drafts, false)
	s.ok(err)
	_, err = s.Store.Import(s.Context(), model.CommandLine(), "content.json", plan.Batch)
	s.ok(err)
	_, err = s.Publisher.Publish(s.Context(), publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes})
	s.ok(err)
}

func (s *site) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) now() time.Time { return s.started.Add(time.Duration(s.skipped.Load())) }

// wait moves the clock on, and vouches for it.
func (s *site) wait(d time.Duration) {
	s.Helper()
	s.skipped.Add(int64(d))
	s.ok(s.Publisher.TrustClock(s.Context(), model.CommandLine()))
}

// send posts the form from an address of its own, given pairs of name and value, and returns the status.
func (s *site) send(name string, fields ...string) int {
	form := url.Values{"name": {name}, "email": {"visitor@example.com"}}
	for pair := range slices.Chunk(fields, 2) {
		form.Set(pair[0], pair[1])
	}
	request := httptest.NewRequest(http.MethodPost, "/enquiry", strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Sec-Fetch-Site", "same-origin")
	s.clients++
	request.RemoteAddr = netip.AddrFrom4([4]byte{127, 1, byte(s.clients >> 8), byte(s.clients)}).String()
	answer := httptest.NewRecorder()
	s.edge.ServeHTTP(answer, request)
	return answer.Code
}

func (s *site) read(path, userAgent string) {
	request := &http.Request{Method: http.MethodHead, URL: &url.URL{Path: path}, Header: http.Header{"User-Agent": {userAgent}}}
	s.edge.ServeHTTP(httptest.NewRecorder(), request.WithContext(s.Context()))
}

func (s *site) handInAndCollect() {
	s.Helper()
	s.ok(s.edge.HandIn(s.Context()))
	s.ok(s.Collect(s.Context()))
}

func (s *site) enquiries() []model.Enquiry {
	s.Helper()
	enquiries, err := s.Store.Enquiries(s.Context(), db.EnquiryFilter{})
	s.ok(err)
	return enquiries
}

func (s *site) wantNames(want ...string) {
	s.Helper()
	var got []string
	for _, enquiry := range s.enquiries() {
		got = append(got, enquiry.Name)
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		s.Errorf("got the enquiries %q, want %q", got, want)
	}
}

func (s *site) wantInbox(want ...string) {
	s.Helper()
	keys, err := s.inbox.List(s.Context(), "")
	if err != nil || !slices.Equal(keys, want) {
		s.Errorf("the inbox holds %q (%v), want %q", keys, err, want)
	}
}

// onDisk is the bytes of the database and its journal. Closing a file drops this process's locks on it,
// which is harmless while no other process has it open.
func (s *site) onDisk() string {
	s.Helper()
	var all []byte
	for _, suffix := range []string{"", "-wal"} {
		data, err := os.ReadFile(filepath.Join(s.dir, db.FileName+suffix))
		s.ok(err)
		all = append(all, data...)
	}
	return string(all)
}

// faultyInbox fails one of its next calls.
type faultyInbox struct {
	bucket.Bucket
	// until counts down to the call that fails. If lands is set, that call is carried out first.
	until atomic.Int64
	lands bool
	// keeps fails every delete.
	keeps bool
}

var errStore = &bucket.Error{Cause: bucket.Busy, Err: context.DeadlineExceeded, Fix: "it is the test's"}

func (f *faultyInbox) call(do func() error) error {
	if f.until.Add(-1) != 0 {
		return do()
	}
	if f.lands {
		_ = do()
	}
	return errStore
}

func (f *faultyInbox) Put(ctx context.Context, key string, body []byte, meta bucket.Meta) error {
	return f.call(func() error { return f.Bucket.Put(ctx, key, body, meta) })
}

func (f *faultyInbox) Delete(ctx context.Context, key string) error {
	if f.keeps {
		return errStore
	}
	return f.call(func() error { return f.Bucket.Delete(ctx, key) })
}

func (f *faultyInbox) Get(ctx context.Context, key string) (object bucket.Object, err error) {
	err = f.call(func() error { object, err = f.Bucket.Get(ctx, key); return err })
	return object, err
}

func (f *faultyInbox) Inventory(ctx context.Context, prefix string) (objects []bucket.Info, err error) {
	err = f.call(func() error { objects, err = bucket.Streaming(f.Bucket).Inventory(ctx, prefix); return err })
	return objects, err
}

func (f *faultyInbox) Stat(ctx context.Context, key string) (bucket.Info, error) {
	return bucket.Reading(f.Bucket).Stat(ctx, key)
}

func (f *faultyInbox) Read(ctx context.Context, key string, offset int64) (stream bucket.Stream, err error) {
	if err := f.call(func() error { return nil }); err != nil {
		return stream, err
	}
	return bucket.Reading(f.Bucket).Read(ctx, key, offset)
}

func (f *faultyInbox) Upload(ctx context.Context, key string, body io.Reader, meta bucket.Meta) error {
	return f.call(func() error { return bucket.Streaming(f.Bucket).Upload(ctx, key, body, meta) })
}
