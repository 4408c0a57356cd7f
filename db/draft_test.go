package db_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

func TestEveryFieldOfEveryKindSurvivesTheDraftTables(t *testing.T) {
	o := newOffice(t)
	ids := model.FixedIDs()
	for _, kind := range model.Kinds() {
		if kind.Many() {
			ids = append(ids, model.NewItemID(kind))
		}
	}
	for _, id := range ids {
		it := model.NewItem(id)
		for list := range it.Lists() {
			it.SetEntries(list.Key, []string{"z", "007", "blank", "a"})
		}
		for slot := range it.Slots() {
			if slot.Entry == "blank" {
				continue
			}
			it.Values[slot.Path] = `Żółć'"; -- ` + slot.Path // Wrong for most types, so it stays as typed.
			if slot.Field.IsProse() && slot.Lang == model.Polish {
				it.Stale[slot.Path] = "was " + slot.Path
			}
		}
		if len(it.Tidy().Values) != len(it.Values) {
			t.Fatalf("%s: tidying dropped a value", id)
		}
		o.ok(o.apply(model.Edit{Item: it}))
		if got := o.draft(id).Item; !got.Equal(it.Tidy()) {
			t.Errorf("%s: saved %v, read %v", id, it.Tidy(), got)
		}
	}
	o.wantSound()

	for _, id := range ids {
		o.ok(o.apply(model.Edit{From: o.draft(id).ID, Item: model.NewItem(id)}))
		if left := o.draft(id).Item; len(left.Values)+len(left.Stale) > 0 {
			t.Errorf("emptied, yet holds %v", left)
		}
	}
}

func TestInvariant8SaveNeverOverwritesSomeoneElses(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	anna, jan := o.tab("anna", id), o.tab("jan", id)
	anna.save("name.en", "Anna's name")
	jan.save("summary.pl", "Opis Jana")
	anna.save("category", model.Advisory)
	o.want(id, "name.en", "Anna's name", "summary.pl", "Opis Jana")

	conflicts, err := jan.try("name.en", "Jan's name", "body.en", "Saved all the same")
	o.ok(err)
	if len(conflicts) != 1 || conflicts[0].Mine != "Jan's name" || conflicts[0].Theirs != "Anna's name" {
		t.Errorf("want both texts, got %+v", conflicts)
	}
	o.want(id, "name.en", "Anna's name", "body.en", "Saved all the same")

	outdated := o.replace(id, "name.en", "From a batch")
	anna.save("name.en", "Anna's latest")
	o.refused(o.apply(o.replace("company", "name", "In the same batch"), outdated), "anna changed")
	o.want(id, "name.en", "Anna's latest")
	o.want("company", "name", "")
}

func TestStalenessAcrossAutosavesAndTabs(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	wantStale := func(want map[string]string) {
		t.Helper()
		if got := o.draft(id).Item.Stale; !maps.Equal(got, want) {
			t.Fatalf("want %v stale, got %v", want, got)
		}
	}
	o.tab("anna", id).save("summary.en", "By hand, twice.")
	wantStale(map[string]string{"summary.pl": "By hand."})
	jan := o.tab("jan", id)
	for _, typed := range []string{"Ręcznie,", "Ręcznie, dwa", "Ręcznie, dwa razy."} {
		jan.save("summary.pl", typed)
		wantStale(nil)
	}

	// Jan goes on translating an English text that is no longer there.
	o.tab("anna", id).save("summary.en", "By machine.")
	jan.save("summary.pl", "Ręcznie, dwukrotnie.")
	wantStale(map[string]string{"summary.pl": "By hand, twice."})
}

func TestBrowsersLineEndingsMakeNoRevision(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	o.tab("anna", id).save("body.en", "One\n\nTwo", "summary.en", "A\nB")
	before := o.state()
	o.tab("anna", id).save("body.en", "One\r\n\r\nTwo\r\n", "summary.en", "A\r\nB", "hidden", "false")
	if o.state() != before {
		t.Errorf("made revision %d", o.draft(id).ID)
	}
}

func TestHistoryShowsABurstOfAutosavesAsOne(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	for i, step := range []struct {
		who   string
		pause time.Duration
	}{{"anna", 0}, {"anna", time.Minute}, {"anna", 9 * time.Minute}, {"anna", 10 * time.Minute}, {"jan", 0}, {"anna", 0}} {
		o.wait(step.pause)
		o.tab(step.who, id).save("name.en", fmt.Sprint("Save ", i))
	}
	history, err := o.store.History(t.Context(), id)
	o.ok(err)
	var got []string
	for _, entry := range history {
		revision, err := o.store.Revision(t.Context(), id, entry.Revision)
		o.ok(err)
		got = append(got, fmt.Sprintf("%s %d %s", entry.Author, entry.Saves, revision.Item.Get("name.en")))
	}
	if want := []string{"anna 1 Save 5", "jan 1 Save 4", "anna 1 Save 3", "anna 3 Save 2", "command line 1 Web test"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	events, err := o.store.Events(t.Context(), db.EventFilter{Groups: []string{"content"}, Text: "ANNA"})
	o.ok(err)
	if len(events) != 3 { // A long burst is logged again every ten minutes.
		t.Errorf("want three of Anna's five saves in the audit log, got %v", events)
	}
	o.notFound(o.store.Revision(t.Context(), "company", history[0].Revision))
}

func TestDeletedItemWaitsInTheBin(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	open, before := o.tab("anna", id), o.draft(id)
	o.ok(o.store.Apply(t.Context(), editor("jan"), model.Deleted, batch(model.Edit{From: before.ID, Item: before.Item, Delete: true})))
	_, err := open.try("name.en", "Typed meanwhile")
	o.refused(err, "jan has deleted this item")

	bin, err := o.store.Bin(t.Context(), 0, 10)
	o.ok(err)
	if len(bin) != 1 || bin[0].Deletion.Author != "jan" || !bin[0].Last.Item.Equal(before.Item) || len(o.state().Drafts) > 0 {
		t.Fatalf("got %+v beside %v", bin, o.state().Drafts)
	}
	o.ok(o.apply(model.Edit{From: bin[0].Deletion.ID, Item: bin[0].Last.Item}))
	open.save("name.en", "Typed meanwhile")
	o.want(id, "name.en", "Typed meanwhile", "name.pl", "Test WWW")
	if len(o.state().Bin) > 0 {
		t.Error("restored, yet still in the bin")
	}
	o.refused(o.apply(model.Edit{Item: model.NewItem(model.ContactPage), Delete: true}), "cannot be deleted")
}

func TestBatchCreatesAnEmptyItemButNoUnknownOne(t *testing.T) {
	o := newOffice(t)
	empty := newItem(model.KindService)
	o.ok(o.apply(model.Edit{Item: empty}))
	o.tab("anna", empty.ID).save("name.en", "Named later")

	for _, id := range []model.ItemID{"", "users-1", "company-2"} {
		o.notFound(nil, o.apply(model.Edit{Item: with(model.NewItem(id), "name", "Second")}))
	}
	o.notFound(nil, o.apply(model.Edit{Item: newItem(model.KindPage), Delete: true}))
}
