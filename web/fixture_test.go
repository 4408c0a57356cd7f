package web_test

import (
	"context"
	"database/sql"
	"image"
	"image/png"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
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
	"github.com/imprint-cms/imprint/web/auth/authtest"
	"github.com/imprint-cms/imprint/web/edge"
	"github.com/imprint-cms/imprint/web/mail"
	"github.com/imprint-cms/imprint/web/mail/mailtest"
)

const (
	password      = "three unrelated words"
	otherPassword = "quite another phrase"
	webJSON       = "/api/v1/services/web-pentest.json"
)

// app is the back-office and an edge on one SQLite file, with a clock that only the test moves.
type app struct {
	*testing.T
	web.Config
	office *web.App
	public http.Handler
	edge   *edge.Edge
	// smtp is nil unless the test asked for mail.
	smtp *mailtest.Server

	skipped atomic.Int64
	// bucketFault, while set, fails every write to the bucket.
	bucketFault atomic.Pointer[bucket.Error]
	browsers    int
}

type options struct {
	dir, adminURL string
	hosting       publish.Config
	mail          bool
}

func withMail(o *options) { o.mail = true }

// newApp has no content and no users.
func newApp(t *testing.T, changes ...func(*options)) *app {
	t.Helper()
	a := &app{T: t}
	server := httptest.NewUnstartedServer(nil)
	o := options{dir: t.TempDir(), adminURL: "http://localhost:8080", hosting: publish.Config{
		EdgeURL:    "http://" + server.Listener.Addr().String(),
		WrapBucket: func(b bucket.Bucket) bucket.Bucket { return faultyBucket{b, a} },
	}}
	for _, change := range changes {
		change(&o)
	}
	var err error
	a.AdminURL, a.Log = o.adminURL, slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	a.Store, err = dbtest.Open(t.Context(), o.dir, db.Options{Create: true, Now: a.now})
	a.ok(err)
	t.Cleanup(func() { a.ok(a.Store.Close()) })
	a.Publisher, err = publish.New(t.Context(), a.Store, o.hosting)
	a.ok(err)
	a.Backups = &backup.Keeper{Store: a.Store, Keep: 2, Log: a.Log}
	inbox := a.Publisher.DefaultInbox()
	a.Collector = &collect.Collector{Store: a.Store, Publisher: a.Publisher, Inbox: bucket.NewDirectory(inbox.Dir), Place: inbox, Log: a.Log}
	if o.mail {
		a.smtp = mailtest.Start(t)
		server := mail.Server{Host: "127.0.0.1", Port: a.smtp.Port, Security: mail.NoTLS, From: "cms@example.com"}
		a.Mailer = &mail.Mailer{Server: server, Store: a.Store, AdminURL: a.AdminURL, Backups: a.Backups, Collector: a.Collector, Log: a.Log}
		a.ok(a.Store.SetOption(t.Context(), db.HasMail, "yes"))
	}
	a.office, err = web.New(t.Context(), a.Config)
	a.ok(err)
	t.Cleanup(a.office.Wait)

	a.edge = edge.New(a.Publisher, edge.Options{Log: a.Log, Now: a.now, Inbox: a.Collector.Inbox})
	var refreshing sync.Mutex
	a.public = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		refreshing.Lock()
		_ = a.edge.Refresh(r.Context()) // It fails before the first publish, and the answer says so.
		refreshing.Unlock()
		a.edge.ServeHTTP(w, r)
	})
	server.Config.Handler = a.public
	server.Start()
	t.Cleanup(server.Close)
	return a
}

// newDemo has the demo's content live as release 1.
func newDemo(t *testing.T, changes ...func(*options)) *app {
	t.Helper()
	a := newApp(t, changes...)
	plan, err := transfer.PlanContent(transfer.Demo(), model.Snapshot{}, false)
	a.ok(err)
	_, err = a.Store.Import(t.Context(), model.CommandLine(), "demo.json", plan.Batch)
	a.ok(err)
	_, err = a.Publisher.Publish(t.Context(), publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes})
	a.ok(err)
	return a
}

type faultyBucket struct {
	bucket.Bucket
	app *app
}

func (b faultyBucket) Put(ctx context.Context, key string, body []byte, meta bucket.Meta) error {
	if fault := b.app.bucketFault.Load(); fault != nil {
		return fault
	}
	return b.Bucket.Put(ctx, key, body, meta)
}

func (a *app) ok(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

// now starts on 15 January 2027, at 10:00 in Warsaw.
func (a *app) now() time.Time {
	return time.Date(2027, time.January, 15, 9, 0, 0, 0, time.UTC).Add(time.Duration(a.skipped.Load()))
}

func (a *app) wait(d time.Duration) { a.skipped.Add(int64(d)) }

func (a *app) addUser(email string, role model.Role) model.User {
	a.Helper()
	user, err := a.Store.AddUser(a.Context(), model.CommandLine(), model.User{Email: email, Name: "Staff", Role: role, PasswordHash: authtest.Hash(password)})
	a.ok(err)
	return user
}

func (a *app) user(email string) model.User {
	a.Helper()
	user, err := a.Store.UserByEmail(a.Context(), email)
	a.ok(err)
	return user
}

// signIn opens a new browser as ROLE@example.com.
func (a *app) signIn(role model.Role) *browser {
	a.Helper()
	email := string(role) + "@example.com"
	if _, err := a.Store.UserByEmail(a.Context(), email); err != nil {
		a.addUser(email, role)
	}
	b := a.browser()
	b.signInAs(email, password).wantRedirect("/")
	return b
}

// get asks the public side.
func (a *app) get(path string) answer {
	return a.record(a.public, httptest.NewRequest(http.MethodGet, path, nil))
}

func (a *app) state() *model.State {
	a.Helper()
	state, err := a.Store.State(a.Context())
	a.ok(err)
	return state
}

// draft finds a service or a page by its handle, and any other item by its id.
func (a *app) draft(name string) model.Revision {
	a.Helper()
	drafts := a.state().Drafts
	for _, it := range drafts.All() {
		if string(it.ID) == name || !it.ID.Fixed() && it.Handle() == name {
			return model.Revision{ID: drafts[it.ID].ID, Item: it}
		}
	}
	a.Fatalf("there is no draft of %s", name)
	return model.Revision{}
}

func (a *app) wantDraft(name, path, want string) {
	a.Helper()
	if got := a.draft(name).Item.Get(path); got != want {
		a.Errorf("the draft of %s has %s = %.100q, want %.100q", name, path, got, want)
	}
}

func (a *app) id(name string) string {
	a.Helper()
	return string(a.draft(name).Item.ID)
}

func (a *app) wantReadiness(name string, want model.Readiness) {
	a.Helper()
	if got := a.state().Readiness(a.draft(name).Item.ID); got != want {
		a.Errorf("%s is %s, want %s", name, got, want)
	}
}

// restart forgets all that the back-office held in memory.
func (a *app) restart() {
	a.Helper()
	a.office.Wait()
	var err error
	a.office, err = web.New(a.Context(), a.Config)
	a.ok(err)
	a.Cleanup(a.office.Wait)
}

func (a *app) wantReleases(want int) {
	a.Helper()
	if releases, err := a.Store.Releases(a.Context(), 0, 100); err != nil || len(releases) != want {
		a.Errorf("got %d releases (%v), want %d", len(releases), err, want)
	}
}

// watch returns a function that reports whether anything has been written to the database since its last call.
func (a *app) watch() (written func() bool) {
	a.Helper()
	pool, err := sql.Open("sqlite", filepath.Join(a.Store.Dir(), db.FileName))
	a.ok(err)
	pool.SetMaxOpenConns(1) // The version means something only within one connection.
	a.Cleanup(func() { a.ok(pool.Close()) })
	var version int
	written = func() bool {
		before := version
		a.ok(pool.QueryRow(`PRAGMA data_version`).Scan(&version))
		return version != before
	}
	written()
	return written
}

func (a *app) local(link string) string { return strings.TrimPrefix(link, a.AdminURL) }

func picture(t *testing.T, width int) string {
	t.Helper()
	var file strings.Builder
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 10))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}
