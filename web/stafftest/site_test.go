// Package stafftest does the staff's work in Chromium, on a whole Imprint in this process.
package stafftest

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/db/dbtest"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/collect"
	"github.com/imprint-cms/imprint/web"
	"github.com/imprint-cms/imprint/web/edge"
)

// site is what `imprint serve` runs, with a clock, a network and a bucket that a test can disturb.
type site struct {
	store     *db.Store
	publisher *publish.Publisher
	app       *web.App
	collector *collect.Collector
	edge      *edge.Edge
	// restarted, once set, answers in place of app.
	restarted atomic.Pointer[web.App]

	adminURL, publicURL string

	started time.Time
	skipped atomic.Int64
	// mishap, while set, stands between the browser and each autosave.
	mishap atomic.Pointer[http.HandlerFunc]
	// offline, while set, cuts every request to the back-office off.
	offline atomic.Bool
	// uploads is locked to hold a publish halfway.
	uploads sync.RWMutex
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t testing.TB) *site {
	t.Helper()
	s := &site{started: time.Now()}
	ctx, stop := context.WithCancel(context.Background())
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	admin, public := httptest.NewUnstartedServer(http.HandlerFunc(s.serveAdmin)), httptest.NewUnstartedServer(nil)
	// Passkeys need a host name.
	s.adminURL = "http://" + strings.Replace(admin.Listener.Addr().String(), "127.0.0.1", "localhost", 1)
	s.publicURL = "http://" + public.Listener.Addr().String()

	var err error
	s.store, err = dbtest.Open(ctx, t.TempDir(), db.Options{Create: true, Now: s.now})
	var clock sync.WaitGroup
	t.Cleanup(func() {
		stop()
		admin.Close()
		public.Close()
		clock.Wait()
		if s.app != nil {
			s.app.Wait()
			must(t, s.store.Close())
		}
	})
	must(t, err)
	s.publisher, err = publish.New(ctx, s.store, publish.Config{
		EdgeURL: s.publicURL, Log: log,
		WrapBucket: func(b bucket.Bucket) bucket.Bucket { return heldBucket{b, &s.uploads} },
	})
	must(t, err)
	inbox := s.publisher.DefaultInbox()
	s.collector = &collect.Collector{Store: s.store, Publisher: s.publisher, Inbox: bucket.NewDirectory(inbox.Dir), Place: inbox, Log: log}
	s.app, err = web.New(ctx, web.Config{
		Collector: s.collector,
		Store:     s.store, Publisher: s.publisher, Backups: &backup.Keeper{Store: s.store, Keep: 2, Log: log}, AdminURL: s.adminURL, Log: log,
	})
	must(t, err)
	s.edge = edge.New(s.publisher, edge.Options{Log: log, Now: s.now, Inbox: s.collector.Inbox})
	public.Config.Handler = alwaysFresh(s.edge)
	admin.Start()
	public.Start()
	clock.Go(func() { s.publisher.Run(ctx) })
	return s
}

// newDemo is a site with the demo's content live as release 1.
func newDemo(t testing.TB) *site {
	t.Helper()
	s := newSite(t)
	plan, err := transfer.PlanContent(transfer.Demo(), model.Snapshot{}, false)
	must(t, err)
	_, err = s.store.Import(t.Context(), model.CommandLine(), "demo.json", plan.Batch)
	must(t, err)
	_, err = s.publisher.Publish(t.Context(), publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes})
	must(t, err)
	return s
}

// now runs from 15 January 2027, 10:00 in Warsaw.
func (s *site) now() time.Time {
	return time.Date(2027, time.January, 15, 9, 0, 0, 0, time.UTC).Add(time.Since(s.started) + time.Duration(s.skipped.Load()))
}

func (s *site) skip(d time.Duration) { s.skipped.Add(int64(d)) }

func (s *site) serveAdmin(w http.ResponseWriter, r *http.Request) {
	if s.offline.Load() {
		panic(http.ErrAbortHandler)
	}
	saves := strings.HasPrefix(r.URL.Path, "/items/") || r.URL.Path == "/review"
	if mishap := s.mishap.Load(); mishap != nil && saves && r.Header.Get("Accept") == "application/json" {
		(*mishap)(w, r)
		return
	}
	cmp.Or(s.restarted.Load(), s.app).ServeHTTP(w, r)
}

func (s *site) disturbSaves(mishap http.HandlerFunc) { s.mishap.Store(&mishap) }
func (s *site) mendSaves()                           { s.mishap.Store(nil) }

func alwaysFresh(public *edge.Edge) http.Handler {
	var refreshing sync.Mutex
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		refreshing.Lock()
		_ = public.Refresh(r.Context()) // It fails before the first publish, and the answer says so.
		refreshing.Unlock()
		public.ServeHTTP(w, r)
	})
}

type heldBucket struct {
	bucket.Bucket
	uploads *sync.RWMutex
}

func (b heldBucket) Put(ctx context.Context, key string, body []byte, meta bucket.Meta) error {
	b.uploads.RLock()
	defer b.uploads.RUnlock()
	return b.Bucket.Put(ctx, key, body, meta)
}

// item finds a service, a page or an image by its handle, and any other item by its id.
func (s *staff) item(name string) model.Item {
	s.t.Helper()
	state, err := s.store.State(s.t.Context())
	must(s.t, err)
	for _, it := range state.Drafts.All() {
		if string(it.ID) == name || !it.ID.Fixed() && it.Handle() == name {
			return it
		}
	}
	s.t.Fatalf("there is no draft of %s", name)
	return model.Item{}
}

func (s *staff) wantDraft(name, path, want string) {
	s.t.Helper()
	if got := s.item(name).Get(path); got != want {
		s.t.Errorf("the draft of %s has %s = %q, want %q", name, path, got, want)
	}
}

// saves counts an item's revisions.
func (s *staff) saves(name string) (count int) {
	s.t.Helper()
	history, err := s.store.History(s.t.Context(), s.item(name).ID)
	must(s.t, err)
	for _, entry := range history {
		count += entry.Saves
	}
	return count
}

// colleagueSaves changes a draft behind the browser's back.
func (s *staff) colleagueSaves(name, path, value string) {
	s.t.Helper()
	_, err := s.store.Update(s.t.Context(), colleague(), s.item(name).ID, func(it model.Item) (model.Item, error) {
		it = it.Clone()
		it.Values[path] = value
		return it, nil
	})
	must(s.t, err)
}

// public returns the status and the body of a path on the public site, as one text.
func (s *staff) public(path string) string {
	s.t.Helper()
	response, err := http.Get(s.publicURL + path)
	must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response.Status + "\n" + string(body)
}

func (s *staff) wantPublic(path, text string) {
	s.t.Helper()
	if got := s.public(path); !strings.Contains(got, text) {
		s.t.Errorf("%s lacks %q:\n%.1500s", path, text, got)
	}
}

func (s *staff) wantNotPublic(path, text string) {
	s.t.Helper()
	if got := s.public(path); !strings.HasPrefix(got, "200") || strings.Contains(got, text) {
		s.t.Errorf("%s should be there, without %q:\n%.1500s", path, text, got)
	}
}
