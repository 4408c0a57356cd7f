package publish_test

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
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
	"github.com/imprint-cms/imprint/web/edge"
)

const (
	day        = 24 * time.Hour
	webPentest = "service.web-pentest"
	webJSON    = "/api/v1/services/web-pentest.json"
)

// site is a data folder with the demo content, its publisher, and an edge on its bucket.
type site struct {
	*testing.T
	dir    string
	config publish.Config
	now    atomic.Int64

	store     *db.Store
	publisher *publish.Publisher
	// watch sees what the publisher asks of its bucket. The edge and the test use bucket, unwatched.
	watch  *watcher
	bucket bucket.Bucket
	edge   *edge.Edge
}

// newSite has drafts and no release. Its clock starts at noon on 1 January 2027.
func newSite(t *testing.T, configure ...func(*publish.Config)) *site {
	t.Helper()
	s := &site{T: t, dir: t.TempDir(), watch: &watcher{}}
	s.setClock("2027-01-01T12:00:00Z")
	public := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = s.edge.Refresh(r.Context()) // An edge that cannot refresh says so in its answer.
		s.edge.ServeHTTP(w, r)
	}))
	t.Cleanup(public.Close)
	s.config = publish.Config{EdgeURL: public.URL, Build: "first", WrapBucket: s.watch.wrap}
	for _, change := range configure {
		change(&s.config)
	}
	s.open()
	t.Cleanup(func() { s.ok(s.store.Close()) })
	s.serveFrom(cmp.Or(s.config.Flags.Bucket, filepath.Join(s.dir, "bucket")))
	plan, err := transfer.PlanContent(transfer.Demo(), nil, false)
	s.ok(err)
	s.ok(s.store.Apply(t.Context(), model.CommandLine(), model.Imported, plan.Batch))
	return s
}

// liveSite has the demo as release 1. Its test runs beside the others.
func liveSite(t *testing.T, configure ...func(*publish.Config)) *site {
	t.Helper()
	t.Parallel()
	s := newSite(t, configure...)
	s.publish()
	return s
}

func (s *site) open() {
	s.Helper()
	var err error
	s.store, err = dbtest.Open(s.Context(), s.dir, db.Options{Create: true, Now: s.clock})
	s.ok(err)
	s.publisher, err = publish.New(s.Context(), s.store, s.config)
	s.ok(err)
}

// restart forgets all that the publisher held in memory, and applies s.config.
func (s *site) restart() {
	s.Helper()
	s.ok(s.store.Close())
	s.open()
}

func (s *site) serveFrom(where string) {
	s.Helper()
	location, err := bucket.ParseLocation(where)
	s.ok(err)
	s.bucket, err = bucket.Open(s.Context(), location, s.config.Getenv)
	s.ok(err)
	s.edge = edge.New(s.bucket, edge.Options{Now: s.clock})
}

func (s *site) clock() time.Time     { return time.Unix(s.now.Load(), 0).UTC() }
func (s *site) wait(d time.Duration) { s.now.Add(int64(d / time.Second)) }

func (s *site) setClock(rfc3339 string) {
	at, err := time.Parse(time.RFC3339, rfc3339)
	s.ok(err)
	s.now.Store(at.Unix())
}

func (s *site) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) refused(err error, words string) {
	s.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		s.Fatalf("want a refusal that says %q, got %v", words, err)
	}
}

func (s *site) forbidden(err error) {
	s.Helper()
	if _, ok := errors.AsType[model.Forbidden](err); !ok {
		s.Fatalf("want a refusal for the role, got %v", err)
	}
}

func (s *site) user(role model.Role) model.Actor {
	s.Helper()
	user, err := s.store.AddUser(s.Context(), model.CommandLine(), model.User{Email: string(role) + "@example.com", Role: role, PasswordHash: "hash"})
	s.ok(err)
	return user.Actor("127.0.0.1")
}

func (s *site) state() *model.State {
	s.Helper()
	state, err := s.store.State(s.Context())
	s.ok(err)
	return state
}

// id finds a draft by a key such as "service.web-pentest".
func (s *site) id(key string) model.ItemID {
	s.Helper()
	items := s.state().Drafts.All()
	i := slices.IndexFunc(items, func(it model.Item) bool { return it.Key() == key })
	if i < 0 {
		s.Fatalf("no draft has the key %s", key)
	}
	return items[i].ID
}

// edit saves one value, a minute later.
func (s *site) edit(key, path, value string) {
	s.Helper()
	s.wait(time.Minute)
	_, err := s.store.Update(s.Context(), model.CommandLine(), s.id(key), func(it model.Item) (model.Item, error) {
		it.Values[path] = value
		return it, nil
	})
	s.ok(err)
}

func (s *site) add(kind model.Kind, values map[string]string) model.ItemID {
	s.Helper()
	it := model.NewItem(model.NewItemID(kind))
	maps.Copy(it.Values, values)
	s.ok(s.store.Apply(s.Context(), model.CommandLine(), model.Created, model.Batch{Edits: []model.Edit{{Item: it}}}))
	return it.ID
}

func (s *site) addService(id string) {
	s.Helper()
	s.add(model.KindService, map[string]string{
		"id": id, "category": model.Advisory, "name.en": "New", "name.pl": "Nowa", "summary.en": "A new service.", "summary.pl": "Nowa usługa.",
	})
}

// everything asks to publish what is ready, as the command line does.
func everything(actor model.Actor) publish.Request {
	return publish.Request{Actor: actor, Approve: func(state *model.State) []model.Change { return state.Ready(actor) }}
}

func (s *site) try(request publish.Request) error {
	_, err := s.publisher.Publish(s.Context(), request)
	return err
}

func (s *site) tryPublish() error { return s.try(everything(model.CommandLine())) }

func (s *site) publish() publish.Result {
	s.Helper()
	result, err := s.publisher.Publish(s.Context(), everything(model.CommandLine()))
	s.ok(err)
	return result
}

func (s *site) tryRollback(number int) error {
	_, err := s.publisher.Rollback(s.Context(), number, publish.Request{Actor: model.CommandLine()})
	return err
}

func (s *site) rollback(number int) publish.Result {
	s.Helper()
	result, err := s.publisher.Rollback(s.Context(), number, publish.Request{Actor: model.CommandLine()})
	s.ok(err)
	return result
}

func (s *site) tick() {
	s.Helper()
	s.ok(s.publisher.Tick(s.Context()))
}

func (s *site) live() model.Release {
	s.Helper()
	live, err := s.store.LiveRelease(s.Context())
	s.ok(err)
	return live
}

func (s *site) wantReleases(count, live int) {
	s.Helper()
	releases, err := s.store.Releases(s.Context(), 0, -1)
	s.ok(err)
	if got := s.live().Number; len(releases) != count || got != live {
		s.Fatalf("want %d releases with number %d live, got %d with number %d live", count, live, len(releases), got)
	}
}
