package ledger_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	day = 24 * time.Hour

	about   model.ItemID = "page-about"
	pentest model.ItemID = "service-pentest"
	audit   model.ItemID = "service-audit"
)

var (
	launch = time.Date(2030, time.January, 10, 9, 0, 0, 0, time.UTC)
	// firstSunset is the first midnight that is 180 days after launch.
	firstSunset = time.Date(2030, time.July, 10, 0, 0, 0, 0, time.UTC)
)

// firm is a site's drafts, its clock and the ledger of its live release.
type firm struct {
	t      *testing.T
	drafts model.Snapshot
	saves  model.RevisionID
	assets []ledger.Asset
	now    time.Time
	live   ledger.Ledger
}

// newFirm has a page and a service, and has published nothing.
func newFirm(t *testing.T) *firm {
	f := &firm{t: t, drafts: model.Snapshot{}, now: launch}
	f.save(about, "id", "about", "title.en", "About", "title.pl", "O nas", "slug.en", "about", "slug.pl", "o-nas")
	return f.addService(pentest, "pentest")
}

// launched is a newFirm that has published once.
func launched(t *testing.T) *firm { return newFirm(t).publish() }

// save changes an item by pairs of path and value.
func (f *firm) save(id model.ItemID, pairs ...string) *firm {
	it := f.drafts.Item(id).Clone()
	for pair := range slices.Chunk(pairs, 2) {
		it.Values[pair[0]] = pair[1]
	}
	return f.put(it.Tidy())
}

func (f *firm) put(it model.Item) *firm {
	f.saves++
	f.drafts.Put(model.Revision{ID: f.saves, Item: it, Digest: it.Digest()})
	return f
}

func (f *firm) addService(item model.ItemID, id string) *firm {
	return f.save(item, "id", id, "name.en", "Service", "name.pl", "Usługa", "category", model.Advisory)
}

func (f *firm) addArticle(id model.ItemID) *firm {
	return f.save(id, "id", "first", "title.en", "First", "slug.en", "first", "date", "2030-01-10")
}

func (f *firm) hide(id model.ItemID) *firm { return f.save(id, "hidden", "true") }
func (f *firm) show(id model.ItemID) *firm { return f.save(id, "hidden", "false") }

func (f *firm) delete(id model.ItemID) *firm {
	delete(f.drafts, id)
	return f
}

// sunsets has the versions that are on, each with its sunset or with never.
type sunsets = map[string]time.Time

var never time.Time

func (f *firm) setVersions(current string, enabled sunsets) *firm {
	return f.put(model.Versions{Current: current, Enabled: enabled}.Item())
}

func (f *firm) deprecateV1(sunset time.Time) *firm {
	return f.setVersions(model.V2, sunsets{model.V1: sunset, model.V2: never})
}

func (f *firm) at(now time.Time) *firm {
	f.now = now
	return f
}

func (f *firm) after(wait time.Duration) *firm { return f.at(f.now.Add(wait)) }

func (f *firm) site() *model.Site { return model.NewSite(maps.Clone(f.drafts)) }

// next is the ledger that a publish would make.
func (f *firm) next() ledger.Ledger { return f.live.Advance(f.site(), f.assets, f.now) }

func (f *firm) publish() *firm {
	f.live = f.next()
	return f
}

func (f *firm) check() model.Problems { return f.live.Check(f.site(), f.now) }

func (f *firm) wantChanged(id model.ItemID, lang model.Lang, want time.Time) {
	f.t.Helper()
	if got := f.live.LastModified(f.site().Page(id), lang); !got.Equal(want) {
		f.t.Errorf("%s (%s) last changed at %v, want %v", id, lang, got, want)
	}
}

type moves = map[string]ledger.PageKey

func (f *firm) wantMoved(want moves) {
	f.t.Helper()
	if !maps.Equal(f.live.Moved, want) {
		f.t.Errorf("the moved paths are %v, want %v", f.live.Moved, want)
	}
}

// notices has the service ids that are served.
type notices = map[string]release.Notice

func (f *firm) wantServices(want notices) {
	f.t.Helper()
	if got := f.live.Promises().Services; !maps.Equal(got, want) {
		f.t.Errorf("the services served are %v, want %v", got, want)
	}
}

func (f *firm) wantVersion(name string, want release.VersionPromise) {
	f.t.Helper()
	if got := f.live.Versions[name]; got != want {
		f.t.Errorf("%s is %+v, want %+v", name, got, want)
	}
}

func (f *firm) wantDue(now time.Time, want bool) {
	f.t.Helper()
	if got := f.live.Due(now); got != want {
		f.t.Errorf("Due(%v) = %v, want %v", now, got, want)
	}
}

func notice(given, sunset time.Time) release.Notice {
	return release.Notice{DeprecatedAt: given, SunsetAt: sunset}
}

// wantSaid expects one problem for each passage, in order, and no other.
func wantSaid(t *testing.T, problems model.Problems, passages ...string) {
	t.Helper()
	says := func(p model.Problem, passage string) bool { return strings.Contains(p.Fix.Error(), passage) }
	if !slices.EqualFunc(problems, passages, says) {
		t.Errorf("got %v, want %q", problems, passages)
	}
}

func stored(t *testing.T, l ledger.Ledger) string {
	t.Helper()
	data, err := json.Marshal(l)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func opened(t *testing.T, text string) ledger.Ledger {
	t.Helper()
	var l ledger.Ledger
	if err := json.Unmarshal([]byte(text), &l); err != nil {
		t.Fatal(err)
	}
	return l
}
