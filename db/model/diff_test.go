package model_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
)

func TestDiffNamesFieldsEntriesAndMoves(t *testing.T) {
	before := item(service, "name.en", "Test", "name.pl", "Test", "standards", "a b c", "standards.a", "A", "standards.b", "B", "standards.c", "C")
	after := with(before, "name.pl", "Audyt", "standards", "c a d", "standards.d", "D", "hidden", "true")
	var got []string
	for _, d := range model.Diff(before, after) {
		got = append(got, fmt.Sprintf("%v|%s|%s|%t", d.Label(), d.Before, d.After, d.Reordered))
	}
	want := []string{
		"Name (Polish)|Test|Audyt|false", "Standards, entry 3||D|false", "Standards, entry 2|B||false", "Standards|||true", "Hide from the site|false|true|false",
	}
	if !slices.Equal(got, want) || len(model.Diff(after, after)) > 0 {
		t.Errorf("got %q", got)
	}
}

func TestWordDiffMarksWholeWords(t *testing.T) {
	want := []model.Span{{Text: "Retest w "}, {Text: "30", Removed: true}, {Text: "60", Added: true}, {Text: " dni."}}
	if got := model.WordDiff("Retest w 30 dni.", "Retest w 60 dni."); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWordDiffSpellsOutBothTexts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := awkwardText().Draw(t, "before"), awkwardText().Draw(t, "after")
		var was, is string
		for _, span := range model.WordDiff(before, after) {
			if !span.Added {
				was += span.Text
			}
			if !span.Removed {
				is += span.Text
			}
		}
		if was != before || is != after {
			t.Fatalf("got %q and %q", was, is)
		}
	})
}

func TestStatusAndChangesIgnoreWhatThePublicCannotSee(t *testing.T) {
	snapshot := func(items ...model.Item) model.Snapshot {
		s := model.Snapshot{}
		for _, it := range items {
			s.Put(model.Revision{ID: 1, Item: it, Digest: it.Digest()})
		}
		return s
	}
	shown := item(page, "title.en", "Jobs")
	hidden := with(shown, "hidden", "true")
	for _, test := range []struct {
		live, drafts model.Snapshot
		status       model.Status
		changes      int
	}{
		{snapshot(), snapshot(shown), model.StatusDraft, 1},
		{snapshot(shown), snapshot(shown), model.StatusLive, 0},
		{snapshot(shown), snapshot(with(shown, "title.en", "Work")), model.StatusChanged, 1},
		{snapshot(shown), snapshot(hidden), model.StatusHidden, 1},
		{snapshot(), snapshot(hidden), model.StatusHidden, 0},
		{snapshot(hidden), snapshot(with(hidden, "title.en", "Work")), model.StatusHidden, 0},
		{snapshot(hidden), snapshot(shown), model.StatusDraft, 1},
	} {
		state := model.State{Live: test.live, Drafts: test.drafts}
		if state.Status(page) != test.status || len(state.Changes()) != test.changes {
			t.Errorf("%+v: got %s with %v", test, state.Status(page), state.Changes())
		}
	}
}

func TestStoredMessageKeepsItsArguments(t *testing.T) {
	message := model.Say("%v, entry %d: %s", model.Say("Founders"), 2, "7")
	stored, err := json.Marshal(message)
	var read model.Message
	if err != nil || json.Unmarshal(stored, &read) != nil || !reflect.DeepEqual(read, message) {
		t.Errorf("got %#v, %v", read, err)
	}
}

func TestABlankOrRetypedEntryIsNoChangeButAMoveIs(t *testing.T) {
	standards := func(values ...string) string { return item(model.NewItemID(model.KindService), values...).Digest() }
	live := standards("standards", "a b", "standards.a", "PTES", "standards.b", "WSTG")
	if standards("standards", "c x b y", "standards.c", "PTES", "standards.b", "WSTG") != live || standards("standards", "x") != "" {
		t.Error("a blank entry, or an entry's id, counts as a change")
	}
	if standards("standards", "b a", "standards.a", "PTES", "standards.b", "WSTG") == live {
		t.Error("a move does not count as a change")
	}
}
