package db_test

import (
	"errors"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// office is a store in a folder of its own, with a clock that moves only when told to.
type office struct {
	*testing.T
	dir   string
	store *db.Store
	now   atomic.Int64
}

func newOffice(t *testing.T) *office {
	t.Helper()
	t.Parallel()
	o := &office{T: t, dir: filepath.Join(t.TempDir(), "my data #1?")}
	o.now.Store(time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC).Unix())
	o.open()
	t.Cleanup(func() { o.ok(o.store.Close()) })
	return o
}

func (o *office) open() {
	o.Helper()
	var err error
	o.store, err = db.Open(o.Context(), o.dir, db.Options{Create: true, Now: o.clock})
	o.ok(err)
}

func (o *office) clock() time.Time     { return time.Unix(o.now.Load(), 0) }
func (o *office) wait(d time.Duration) { o.now.Add(int64(d / time.Second)) }

func (o *office) ok(err error) {
	o.Helper()
	if err != nil {
		o.Fatal(err)
	}
}

func (o *office) refused(err error, words string) {
	o.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		o.Fatalf("want a refusal that says %q, got %v", words, err)
	}
}

func (o *office) notFound(_ any, err error) {
	o.Helper()
	if !errors.Is(err, db.ErrNotFound) {
		o.Fatalf("want nothing found, got %v", err)
	}
}

func editor(name string) model.Actor { return model.Actor{Name: name, Role: model.Editor} }

// with returns a copy of an item, changed by pairs of path and value.
func with(it model.Item, pairs ...string) model.Item {
	it = it.Clone()
	for i := 0; i < len(pairs); i += 2 {
		it.Values[pairs[i]] = pairs[i+1]
	}
	return it
}

func newItem(kind model.Kind, pairs ...string) model.Item {
	return with(model.NewItem(model.NewItemID(kind)), pairs...)
}

func batch(edits ...model.Edit) model.Batch { return model.Batch{Edits: edits} }

func (o *office) apply(edits ...model.Edit) error {
	return o.store.Apply(o.Context(), model.CommandLine(), model.Created, batch(edits...))
}

func (o *office) addService() model.ItemID {
	o.Helper()
	it := newItem(model.KindService, "id", "web-pentest", "name.en", "Web test", "name.pl", "Test WWW", "summary.en", "By hand.", "summary.pl", "Ręcznie.")
	o.ok(o.apply(model.Edit{Item: it}))
	return it.ID
}

func (o *office) draft(id model.ItemID) model.Revision {
	o.Helper()
	draft, err := o.store.Draft(o.Context(), id)
	o.ok(err)
	return draft
}

// replace is the edit that changes a draft by pairs of path and value.
func (o *office) replace(id model.ItemID, pairs ...string) model.Edit {
	draft := o.draft(id)
	return model.Edit{From: draft.ID, Item: with(draft.Item, pairs...)}
}

func (o *office) state() *model.State {
	o.Helper()
	state, err := o.store.State(o.Context())
	o.ok(err)
	return state
}

func (o *office) want(id model.ItemID, pairs ...string) {
	o.Helper()
	it := o.draft(id).Item
	for i := 0; i < len(pairs); i += 2 {
		if got := it.Get(pairs[i]); got != pairs[i+1] {
			o.Fatalf("%s: want %q, got %q", pairs[i], pairs[i+1], got)
		}
	}
}

func (o *office) wantSound() {
	o.Helper()
	if damage, err := o.store.Check(o.Context()); err != nil || len(damage) > 0 {
		o.Fatal(damage, err)
	}
}

// tab is an item's form, open in a browser.
type tab struct {
	*office
	actor       model.Actor
	found, base model.Item
}

func (o *office) tab(name string, id model.ItemID) *tab {
	found := o.draft(id).Item
	return &tab{o, editor(name), found, found}
}

func (t *tab) try(pairs ...string) ([]model.Conflict, error) {
	mine := with(t.base, pairs...)
	_, conflicts, err := t.store.Save(t.Context(), t.actor, db.Save{Found: t.found, Base: t.base, Mine: mine})
	if err == nil && len(conflicts) == 0 {
		t.base = mine
	}
	return conflicts, err
}

func (t *tab) save(pairs ...string) {
	t.Helper()
	if conflicts, err := t.try(pairs...); err != nil || len(conflicts) > 0 {
		t.Fatal(conflicts, err)
	}
}
